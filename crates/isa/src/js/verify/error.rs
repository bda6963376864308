//! Why a package was refused.

use core::fmt;

use mote_package::{Engine, FormatError, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VerifyError<'a> {
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error("{}: {}", self.reason(), .0.name())]
    MissingEngine(Engine),
    #[error("{reason}: {0}", reason = self.reason())]
    MissingPart(&'a str),
    #[error("{reason}: {0}", reason = self.reason())]
    MissingNative(&'a str),
    #[error("{reason}{1}", reason = self.reason())]
    Broken(Rule, Place),
}

impl VerifyError<'_> {
    /// The cause without its details, for firmware that does without formatting.
    pub const fn reason(&self) -> &'static str {
        match self {
            VerifyError::Format(error) => match error {
                FormatError::NotAPackage => "it is not a Mote package",
                FormatError::UnknownVersion(_) => "its format version is unknown",
                FormatError::Truncated { .. } => "it is truncated",
                FormatError::TrailingBytes { .. } => "it has stray bytes after its end",
                FormatError::Checksum => "its checksum does not match",
                FormatError::Sections | FormatError::Malformed(_) => "a section is malformed",
            },
            VerifyError::MissingEngine(_) => "it needs an engine that this runtime lacks",
            VerifyError::MissingPart(_) => "it needs a part that this runtime lacks",
            VerifyError::MissingNative(_) => "it needs a native module that this runtime lacks",
            VerifyError::Broken(rule, _) => rule.breach(),
        }
    }
}

macro_rules! rules {
    ($($rule:ident = $breach:literal,)+) => {
        /// What a JavaScript package must keep to. Each is described by what breaks it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Rule { $(#[doc = $breach] $rule,)+ }

        impl Rule {
            pub const ALL: &[Rule] = &[$(Rule::$rule),+];

            pub const fn breach(self) -> &'static str {
                match self { $(Rule::$rule => $breach,)+ }
            }
        }
    };
}

rules! {
    WellKnownCount = "it was built for a newer runtime",
    TableSize = "a table has over 65536 entries",
    CodeSize = "the code is over 16 MiB",
    Padding = "the code lacks its padding",
    NoFunctions = "there are no functions",
    StringBounds = "a string lies outside its pool",
    StringLookup = "a string is not found under its own key",
    StringDuplicate = "a pooled string is well known",
    EntryKind = "an entry's kind is unknown",
    FunctionOrder = "a function is empty or out of order",
    FrameSize = "a frame is too small",
    Shortcut = "a function has a shortcut",
    Flags = "a function's flags disagree",
    EntryPoint = "the entry point is not a plain function",
    EntryFunction = "an entry function takes a scope or an argument",
    HandlerOrder = "a handler is empty or out of order",
    Opcode = "an opcode is unknown",
    Overrun = "code runs off the end of its function",
    Register = "a register is outside its frame",
    ReservedRegister = "a register is the engine's own",
    Key = "a key is unknown",
    Number = "a number is not in the pool",
    Function = "a function is not in the table",
    Global = "a global is not in the table",
    Types = "a type is unknown",
    Helper = "a helper is unknown",
    LibraryOnly = "an instruction is for the library only",
    GuestGlobal = "a guest has globals of its own",
    GuestKey = "a guest's property instruction names one of its own strings",
    JumpTarget = "a jump misses its function's instructions",
    HandlerBounds = "a handler's range misses its function's instructions",
    HandlerTarget = "a handler's target misses its function's instructions",
}

impl Rule {
    pub(super) fn require(self, kept: bool) -> Result<(), Rule> {
        if kept { Ok(()) } else { Err(self) }
    }

    pub(super) fn at(self, place: Place) -> VerifyError<'static> {
        VerifyError::Broken(self, place)
    }
}

/// Where a rule was broken. The numbers are those of a [`Listing`](crate::js::Listing).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Package,
    String(Key),
    Global(usize),
    Function(usize),
    Handler(usize),
    /// The offset is in the code section.
    Instruction {
        function: usize,
        offset: u32,
    },
}

/// Reads as the end of a sentence.
impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Package => Ok(()),
            Place::String(Key(key)) => write!(out, " (string {key})"),
            Place::Global(index) => write!(out, " (global {index})"),
            Place::Function(index) => write!(out, " (function {index})"),
            Place::Handler(index) => write!(out, " (handler {index})"),
            Place::Instruction { function, offset } => {
                write!(out, " (function {function}, code offset {offset})")
            }
        }
    }
}
