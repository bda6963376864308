//! From the files on the command line to a verified package.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use mote_compile_js::{Options, Runtime, Source, SourceKind, Warning};
use mote_package::{Engine, Envelope, Manifest, Names};
use motevm::{Verified, VerifyError};

use crate::capability::Capability;
use crate::error::Error;
use crate::project::Project;

#[derive(Clone, clap::Args)]
pub struct Program {
    /// JavaScript or TypeScript files, which run in order in one global scope, or a folder with a mote.toml
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Treat the files as scripts
    #[arg(long, conflicts_with = "module")]
    script: bool,
    /// Treat the files as modules [default: those that end in .mjs or have a module's syntax]
    #[arg(long)]
    module: bool,
    /// Run a script first, in the same global scope (may be repeated)
    #[arg(long, value_name = "FILE")]
    preload: Vec<PathBuf>,
    /// Let the app use a class of devices, or one of them: digital, pwm:5, i2c:0x48 (may be repeated)
    #[arg(long = "capability", value_name = "NAME", value_delimiter = ',')]
    capabilities: Vec<Capability>,
    #[arg(skip)]
    project: Project,
    /// The project's capabilities and the command line's, as a manifest lists them.
    #[arg(skip)]
    granted: String,
    #[arg(skip)]
    project_file: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Source,
    Package,
}

impl Program {
    pub fn path(&self) -> &Path {
        &self.paths[0]
    }

    /// Reads `mote.toml`, if that is what the path names, and puts its entry in the path's place.
    pub fn read_project(&mut self) -> Result<(), Error> {
        if let Some(folder) = self.paths.iter().find_map(|path| Project::folder(path)) {
            self.project = Project::read(folder)?;
            self.project_file = Some(Project::file(folder));
            if self.paths.len() > 1 {
                return Err(Error::file("use", folder, "a project must be the only PATH"));
            }
            self.paths = Vec::from_iter(self.project.entry.take());
        }
        self.capabilities.append(&mut self.project.capabilities);
        let names = BTreeSet::from_iter(self.capabilities.iter().map(|it| it.0.as_str()));
        self.granted = Vec::from_iter(names).join(" ");
        Ok(())
    }

    pub fn project_file(&self) -> Option<PathBuf> {
        self.project_file.clone()
    }

    pub fn manifest(&self) -> Manifest<'_> {
        Manifest {
            version: self.project.version,
            quota: self.project.memory,
            storage: self.project.storage,
            capabilities: Names(&self.granted),
            ..Manifest::new(self.name(), Engine::JavaScript)
        }
    }

    fn name(&self) -> &str {
        let stem = self.path().file_stem().and_then(OsStr::to_str);
        self.project.name.as_deref().or(stem).unwrap_or("app")
    }

    /// Like [`Program::compile`], but a package on its own is taken as it is.
    pub fn load(&self, options: &Options<'_>) -> Result<(Vec<u8>, Origin), Error> {
        let files = self.read()?;
        match self.as_package(&files)? {
            Some(package) => Ok((package, Origin::Package)),
            None => Ok((compile(files, options, &Runtime::FULL)?.0, Origin::Source)),
        }
    }

    /// The package, if one on its own is what the paths name.
    pub fn lone_package(&self) -> Result<Option<Vec<u8>>, Error> {
        if self.path().is_file() { self.as_package(&self.read()?) } else { Ok(None) }
    }

    fn as_package(&self, files: &[File<'_>]) -> Result<Option<Vec<u8>>, Error> {
        match files {
            [file] if file.is_package() && file.kind.is_none() => {
                if !self.capabilities.is_empty() {
                    let cause = "a package has the capabilities that it was built with";
                    return Err(Error::file("add a capability to", file.path, cause));
                }
                Ok(Some(file.bytes.clone()))
            }
            _ => Ok(None),
        }
    }

    pub fn compile(
        &self,
        options: &Options<'_>,
        runtime: &Runtime<'_>,
    ) -> Result<(Vec<u8>, Vec<Warning>), Error> {
        compile(self.read()?, options, runtime)
    }

    fn read(&self) -> Result<Vec<File<'_>>, Error> {
        let kind = self.script.then_some(SourceKind::Script);
        let kind = kind.or(self.module.then_some(SourceKind::Module));
        let preloads = self.preload.iter().map(|path| (path, Some(SourceKind::Script)));
        let files = preloads.chain(self.paths.iter().map(|path| (path, kind)));
        files.map(|(path, kind)| Ok(File { path, kind, bytes: read(path)? })).collect()
    }
}

struct File<'a> {
    path: &'a Path,
    kind: Option<SourceKind>,
    bytes: Vec<u8>,
}

impl File<'_> {
    fn extension(&self) -> Option<&str> {
        self.path.extension()?.to_str()
    }

    fn is_package(&self) -> bool {
        self.extension() == Some("mote") || Envelope::parse(&self.bytes).is_ok()
    }

    fn into_source(self) -> Result<Source, Error> {
        let refuse = |cause: &str| Error::file("compile", self.path, cause);
        if self.is_package() {
            return Err(refuse(
                "it is a package, which can only be run or installed, and on its own",
            ));
        }
        if let Some("erl" | "beam" | "java") = self.extension() {
            return Err(refuse("this version of Mote runs only JavaScript"));
        }
        Source::from_bytes(self.path, self.bytes, self.kind)
            .map_err(|cause| Error::file("compile", self.path, cause))
    }
}

fn compile(
    files: Vec<File<'_>>,
    options: &Options<'_>,
    runtime: &Runtime<'_>,
) -> Result<(Vec<u8>, Vec<Warning>), Error> {
    let sources = files.into_iter().map(File::into_source).collect::<Result<Vec<_>, _>>()?;
    mote_compile_js::compile_for(&sources, options, runtime).map_err(Error::Compile)
}

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    fs::read(path).map_err(|error| Error::file("read", path, error))
}

/// Runs the chip's verifier, with enough scratch to take any function whole.
pub fn verify(package: &[u8]) -> Result<Verified<'_>, VerifyError<'_>> {
    motevm::verify(package, &mut vec![0; package.len().div_ceil(u64::BITS as usize)])
}
