//! `mote build`.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use mote_package::{FormatError, Package};

use crate::error::Error;
use crate::keys;
use crate::packaging::Packaging;
use crate::profile::ProfileOption;

#[derive(clap::Args)]
pub struct Build {
    #[command(flatten)]
    packaging: Packaging,
    #[command(flatten)]
    profile: ProfileOption,
    /// Where to write the package
    #[arg(short, long, value_name = "APP.mote")]
    output: PathBuf,
    /// Sign it with this secret key
    #[arg(long)]
    key: Option<PathBuf>,
}

impl Build {
    pub fn execute(self) -> Result<(), Error> {
        let key = self.key.as_deref().map(keys::read_secret).transpose()?;
        let package = self.packaging.build(self.profile.get(), key.as_ref())?.package;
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
