//! From .erl and .beam files to a package.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use mote_compile_beam::Options;
use mote_compile_beam::toolchain::{self, Toolchain};
use mote_package::Manifest;
use serde::Deserialize;

use crate::error::{Error, tell};
use crate::program::Compiled;
use crate::{cache, files};

// Both options on the command line, and the `[erlang]` table of a project. clap would make a doc
// comment here the summary of each subcommand that has them.
#[derive(Clone, Default, PartialEq, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ErlangOptions {
    /// Erlang: link all that a module exports, since it is named only at run time (may be repeated)
    #[arg(long, value_name = "MODULE", value_delimiter = ',')]
    keep: Vec<String>,
    /// Erlang: look for headers in a folder (may be repeated)
    #[arg(short = 'I', long, value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Erlang: link the code that formats the reports of OTP's behaviours [default: true]
    #[arg(long, value_name = "BOOL")]
    reports: Option<bool>,
    /// Erlang: link OTP's Unicode tables [default: if the program's own code needs them]
    #[arg(long, value_name = "BOOL")]
    unicode: Option<bool>,
}

impl ErlangOptions {
    /// Adds those of the project in `folder`. The command line's come first.
    pub fn add_project(&mut self, folder: &Path, project: ErlangOptions) {
        self.keep.extend(project.keep);
        self.include.extend(project.include.iter().map(|include| files::within(folder, include)));
        self.reports = self.reports.or(project.reports);
        self.unicode = self.unicode.or(project.unicode);
    }

    pub fn compile(&self, paths: &[PathBuf], manifest: Manifest<'_>) -> Result<Compiled, Error> {
        if let Some(folder) = self.include.iter().find(|folder| !folder.is_dir()) {
            return Err(Error::file("look for headers in", folder, "it is not a folder"));
        }
        let toolchain = Toolchain::find_announcing(cache::folder().as_deref(), || {
            if io::stderr().is_terminal() {
                tell("mote: compiling the library for this Erlang/OTP, which is done once\n");
            }
        })?;
        let sources = toolchain.load(paths, &self.include, &self.keep)?;
        let mut options = Options::new(manifest);
        options.keep = &self.keep;
        options.reports = self.reports.unwrap_or(options.reports);
        options.unicode = self.unicode;
        let mut messages = sources.warnings;
        match mote_compile_beam::compile(&sources.beams, &toolchain, &options) {
            Ok((package, warnings)) => {
                messages.extend(warnings.iter().map(|it| format!("mote: warning: {it}\n")));
                Ok(Compiled { package, messages, sources: Vec::from_iter(sources.inputs) })
            }
            Err(error) => Err(Error::Rejected(format!("{messages}mote: {error}\n"))),
        }
    }
}

impl From<toolchain::Error> for Error {
    fn from(error: toolchain::Error) -> Error {
        match error {
            toolchain::Error::Rejected(messages) => Error::Rejected(messages),
            error => Error::Usage(error.to_string()),
        }
    }
}

pub fn is_module(path: &Path) -> bool {
    toolchain::is_source(path) || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("beam"))
}
