//! `mote build`.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use mote_compile_js::{Options, Runtime};
use mote_package::{FormatError, Package};

use crate::error::{Error, tell};
use crate::profile::ProfileOption;
use crate::program::{self, Program};
use crate::size;

#[derive(clap::Args)]
pub struct Build {
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    profile: ProfileOption,
    /// Where to write the package
    #[arg(short, long, value_name = "APP.mote")]
    output: PathBuf,
    /// The app's name [default: the project's, or the first file's]
    #[arg(long)]
    name: Option<String>,
    /// The most RAM that the app may use: 4096, 8k, 64M
    #[arg(long, value_name = "QUOTA", value_parser = size::parse)]
    memory: Option<u32>,
    /// Leave out the line table, so that stack traces have only names
    #[arg(long)]
    strip: bool,
}

impl Build {
    pub fn execute(mut self) -> Result<(), Error> {
        self.program.read_project()?;
        let mut manifest = self.program.manifest();
        manifest.name = self.name.as_deref().unwrap_or(manifest.name);
        manifest.quota = self.memory.and_then(NonZeroU32::new).or(manifest.quota);
        let profile = self.profile.get();
        let missing_globals = Vec::from_iter(profile.missing_globals());
        let runtime = Runtime { parts: profile.parts(), missing_globals: &missing_globals };
        let (package, warnings) =
            self.program.compile(&Options { manifest, strip: self.strip }, &runtime)?;
        warnings.iter().for_each(|warning| tell(format_args!("mote: warning: {warning}\n")));
        program::verify(&package).map_err(|cause| Error::refused(self.program.path(), cause))?;
        save(&package, &self.output).map_err(|error| Error::file("write", &self.output, error))
    }
}

/// Writes the whole package or nothing, and only ever over another package: a slip after `-o`
/// must not cost a source file, whether it is named on the command line or imported.
fn save(package: &[u8], path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Err(_) => replace(package, path),
        Ok(existing) if !existing.is_file() => fs::write(path, package),
        Ok(_) if starts_like_a_package(path)? => replace(package, &fs::canonicalize(path)?),
        Ok(_) => Err(io::Error::other("it exists and is not a package")),
    }
}

fn starts_like_a_package(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(64).read_to_end(&mut start)?;
    // A script may begin with the magic's letters, but no text has a version's zero byte.
    let has_magic = Package::parse(&start).err() != Some(FormatError::NotAPackage);
    Ok(start.is_empty() || has_magic && start.contains(&0))
}

fn replace(package: &[u8], path: &Path) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    // Unlike the default, `File::create_new` gives the permissions of any other new file.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(package)?;
    draft.persist(path)?;
    Ok(())
}
