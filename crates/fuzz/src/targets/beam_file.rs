//! Reading, lowering and linking a .beam file.

use std::io;
use std::sync::LazyLock;

use mote_compile_beam::toolchain::LIBRARY;
use mote_compile_beam::{Beam, Modules, Options};
use mote_isa::beam::Helper;
use mote_package::Engine;

use crate::chunks::Chunks;
use crate::{Fate, Mutator, Target, seeds};

pub const TARGET: Target = Target { name: "beam-file", seeds: modules, alter, check };

const LARGEST_MODULE: usize = 24 << 10;

/// Only the modules that every package needs, since linking the rest would take most of the time.
struct Helpers(Vec<Vec<u8>>);

impl Modules for Helpers {
    fn library(&self) -> &[Vec<u8>] {
        &self.0
    }

    fn find(&self, _: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }
}

static HELPERS: LazyLock<Helpers> = LazyLock::new(|| {
    let names = LIBRARY.iter().filter_map(|(file, _)| file.strip_suffix(".erl"));
    let is_needed = |name| Helper::ALL.iter().any(|it| it.function().0 == name);
    let modules = names.zip(seeds::OTP.library()).filter(|&(name, _)| is_needed(name));
    Helpers(modules.map(|(_, beam)| Chunks::of(beam).bare().to_file()).collect())
});

fn modules() -> Vec<Vec<u8>> {
    let programs = seeds::ERLANG_PROGRAMS.iter();
    let files = programs.map(|modules| Chunks::of(&modules[0].bytes).bare().to_file());
    files.filter(|it| it.len() <= LARGEST_MODULE).collect()
}

/// Half of the changes are to the code.
fn alter(file: &[u8], mutator: &mut Mutator) -> Vec<u8> {
    let mut chunks = Chunks::of(file);
    if chunks.0.is_empty() || mutator.random.u8(..64) == 0 {
        let mut file = file.to_vec();
        mutator.edit(&mut file);
        return file;
    }
    let code =
        chunks.0.iter().position(|(name, _)| name == b"Code").filter(|_| mutator.random.bool());
    let place = code.unwrap_or_else(|| mutator.random.usize(..chunks.0.len()));
    mutator.mostly_overwrite(&mut chunks.0[place].1);
    chunks.to_file()
}

pub fn check(file: &[u8]) -> Fate {
    let module = Beam { path: "input.beam".into(), bytes: file.into() };
    let options = Options::new(seeds::manifest(Engine::Erlang));
    match mote_compile_beam::compile(&[module], &*HELPERS, &options) {
        Ok((package, _)) => motevm::verify(&package, &mut [0; 1024]).map(|_| Fate::Ran).unwrap(),
        Err(_) => Fate::Refused,
    }
}
