//! From a program to the package that a device is given: named, stripped and signed.

use std::num::NonZeroU32;
use std::path::PathBuf;

use mote_compile_js::Runtime;
use mote_package::signature::SigningKey;
use mote_package::write::PackageWriter;
use mote_package::{Package, Section};
use motevm::Profile;

use crate::error::{Error, tell};
use crate::program::{self, Compiled, Program};
use crate::{size, symbols};

#[derive(Clone, clap::Args)]
pub struct Packaging {
    #[command(flatten)]
    pub program: Program,
    /// The app's name [default: the project's, or the first file's]
    #[arg(long)]
    name: Option<String>,
    /// The most RAM that the app may use: 4096, 8k, 64M
    #[arg(long, value_name = "QUOTA", value_parser = size::parse)]
    memory: Option<u32>,
    /// The most flash that its keys and values may take
    #[arg(long, value_name = "QUOTA", value_parser = size::parse)]
    storage: Option<u32>,
    /// Leave out the line table. This computer keeps it, for `mote logs`
    #[arg(long)]
    strip: bool,
}

pub struct Built {
    pub package: Vec<u8>,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
}

impl Packaging {
    pub fn build(&self, profile: Profile, key: Option<&SigningKey>) -> Result<Built, Error> {
        let mut program = self.program.clone();
        program.read_project()?;
        let mut manifest = program.manifest();
        manifest.name = self.name.as_deref().unwrap_or(manifest.name);
        manifest.quota = self.memory.and_then(NonZeroU32::new).or(manifest.quota);
        manifest.storage = self.storage.and_then(NonZeroU32::new).or(manifest.storage);
        let missing_globals = Vec::from_iter(profile.missing_globals());
        let runtime = Runtime { parts: profile.parts(), missing_globals: &missing_globals };
        let Compiled { package: whole, messages, mut sources } =
            program.compile(manifest, &runtime)?;
        tell(messages);
        let verified =
            program::verify(&whole).map_err(|cause| Error::refused(program.path(), cause))?;

        let mut writer = PackageWriter::from(verified.package());
        if self.strip {
            writer.set(Section::Lines, Vec::new());
        }
        if let Some(key) = key {
            writer.sign(key);
        }
        let package = writer.finish();
        if let (true, Ok(stripped)) = (self.strip, Package::parse(&package)) {
            symbols::keep(stripped.checksum(), verified.package().section(Section::Lines));
        }
        sources.extend(program.project_file());
        Ok(Built { package, sources })
    }

    /// As [`Self::build`], but a package on its own is taken as it is.
    pub fn build_or_read(
        &self,
        profile: Profile,
        key: Option<&SigningKey>,
    ) -> Result<Built, Error> {
        let Some(package) = self.program.lone_package()? else { return self.build(profile, key) };
        if self.name.is_some() || self.memory.or(self.storage).is_some() || self.strip {
            let cause =
                "--name, --memory, --storage and --strip are for sources, and it is already built";
            return Err(Error::file("change", self.program.path(), cause));
        }
        Ok(Built { package, sources: vec![self.program.path().into()] })
    }
}
