//! Why a program was refused, and what may be wrong with one that was not.

use std::io;
use std::path::PathBuf;

use mote_package::write::Overflow;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is nothing to compile")]
    NoModules,
    #[error("{file} is not a valid .beam file: {cause}")]
    Malformed { file: String, cause: String },
    #[error("the module {module} has the unknown opcode {opcode}; use Erlang/OTP 25 to 29")]
    UnknownOpcode { module: String, opcode: u8 },
    #[error("{} and {} both define the module {module}", first.display(), second.display())]
    Duplicate { module: String, first: PathBuf, second: PathBuf },
    #[error("cannot read the module {module}: {cause}")]
    Unreadable { module: String, cause: io::Error },
    #[error("the module {0} is to be kept, but there is none of that name")]
    NoSuchModule(String),
    #[error("the first module, {0}, does not export start/0")]
    NoStart(String),
    #[error("Mote's library lacks {0}")]
    NoHelper(String),
    /// A function uses what Mote lacks, or passes one of its limits.
    #[error("cannot compile {function}: {cause}")]
    Function { function: String, cause: String },
    #[error("the program is too large: {0}")]
    TooLarge(String),
}

impl From<Overflow> for Error {
    fn from(overflow: Overflow) -> Self {
        Error::TooLarge(overflow.to_string())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    /// Both are written as `module:name/arity`. The call raises `undef`.
    #[error("{caller} calls {function}, which is missing")]
    Missing { function: String, caller: String },
}
