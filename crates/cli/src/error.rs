//! How a command fails, and the exit status that tells a script so.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use miette::{Diagnostic, MietteHandlerOpts, Report};
use motevm::VerifyError;

pub const STATUSES: &str = "Exit status: 0 done, 1 the program failed, \
    2 bad usage or a compile error, 3 a package or a command was refused, \
    4 the device could not be reached.";

pub enum Error {
    /// The program has already written the error and its stack.
    Uncaught,
    Failed(String),
    Usage(String),
    Compile(mote_compile_js::Error),
    /// Sources did not compile, and this is all that there is to write.
    Rejected(String),
    Refused(String),
    Unreachable(String),
}

impl Error {
    pub fn file(action: &str, path: &Path, cause: impl Display) -> Self {
        Error::Usage(format!("cannot {action} {}: {cause}", path.display()))
    }

    pub fn refused(path: &Path, cause: VerifyError<'_>) -> Self {
        Error::Refused(format!("{} was refused: {cause}", path.display()))
    }

    pub fn unreachable(address: &str, cause: impl Display) -> Self {
        Error::Unreachable(format!("cannot reach {address}: {cause}"))
    }

    pub fn report(self) -> ExitCode {
        let (status, message) = self.describe();
        tell(message);
        ExitCode::from(status)
    }

    /// The exit status, and what goes to stderr.
    pub fn describe(self) -> (u8, String) {
        match self {
            Error::Uncaught => (1, String::new()),
            Error::Failed(message) => (1, format!("mote: {message}\n")),
            Error::Usage(message) => (2, format!("mote: {message}\n")),
            Error::Compile(error) => (2, with_source(error)),
            Error::Rejected(messages) => (2, messages),
            Error::Refused(message) => (3, format!("mote: {message}\n")),
            Error::Unreachable(message) => (4, format!("mote: {message}\n")),
        }
    }
}

/// Writes to stderr. If that fails there is nowhere left to say so.
pub fn tell(message: impl Display) {
    _ = write!(io::stderr(), "{message}");
}

/// A reader that has seen enough, as `head` does, is no failure.
pub fn check_output(written: io::Result<()>) -> Result<(), Error> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::Failed(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn with_source(error: impl Diagnostic + Send + Sync + 'static) -> String {
    _ = miette::set_hook(Box::new(|_| {
        Box::new(MietteHandlerOpts::new().wrap_lines(false).build())
    }));
    format!("{:?}", Report::new(error))
}
