//! Mote's library, which the user's `erlc` compiles once.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::{fs, panic, thread};

use super::cache::{Cache, Key};
use super::erlc::Erlc;
use super::installation::Installation;
use super::{Error, cannot, temporary_folder};

/// The name and the text of each of its modules and headers.
pub const LIBRARY: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// No path or time gets into a module, so a package is the same wherever it is built.
const OPTIONS: [&str; 2] = ["+deterministic", "-W0"];
/// Starting `erlc` costs about as much as compiling this many modules.
const LEAST_BATCH: usize = 4;

struct Module {
    file: &'static str,
    key: Key,
    beam: Option<Vec<u8>>,
}

pub fn compile(
    installation: &Installation,
    cache: &Cache,
    announce: impl FnOnce(),
) -> Result<Vec<Vec<u8>>, Error> {
    let (sources, headers): (Vec<_>, Vec<_>) =
        LIBRARY.iter().partition(|(file, _)| file.ends_with(".erl"));
    let common = Key::of((installation.key, OPTIONS, headers));
    let module = |&(file, text): &(&'static str, &str)| {
        let key = Key::of((common, text));
        Module { file, key, beam: cache.read(file, key) }
    };
    let mut modules = Vec::from_iter(sources.iter().copied().map(module));
    if modules.iter().any(|module| module.beam.is_none()) {
        announce();
        let _lock = cache.lock(installation.key);
        modules = sources.into_iter().map(module).collect();
        let mut missing = Vec::from_iter(modules.iter_mut().filter(|it| it.beam.is_none()));
        compile_in_batches(installation, cache, &mut missing)?;
    }
    Ok(modules.into_iter().filter_map(|module| module.beam).collect())
}

fn compile_in_batches(
    installation: &Installation,
    cache: &Cache,
    modules: &mut [&mut Module],
) -> Result<(), Error> {
    let folder = temporary_folder()?;
    for (file, text) in LIBRARY {
        let path = folder.path().join(file);
        fs::write(&path, text).map_err(cannot("write", &path))?;
    }
    let compile = |batch: &mut [&mut Module]| {
        let mut erlc = Erlc::new(installation, folder.path());
        erlc.command().current_dir(&folder).env_remove("ERL_COMPILER_OPTIONS").args(OPTIONS);
        let files = Vec::from_iter(batch.iter().map(|module| PathBuf::from(module.file)));
        erlc.run(&files).map_err(|error| match error {
            Error::Rejected(messages) => Error::Library(messages),
            error => error,
        })?;
        for (module, file) in batch.iter_mut().zip(files) {
            cache.write(module.file, module.key, module.beam.insert(erlc.beam(&file)?));
        }
        Ok(())
    };
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let batches = modules.chunks_mut(modules.len().div_ceil(cores).max(LEAST_BATCH));
    thread::scope(|scope| {
        let jobs = Vec::from_iter(batches.map(|batch| scope.spawn(|| compile(batch))));
        jobs.into_iter()
            .try_for_each(|job| job.join().unwrap_or_else(|it| panic::resume_unwind(it)))
    })
}
