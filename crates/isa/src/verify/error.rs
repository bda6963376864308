//! Why a package was refused.

use core::fmt;

use mote_package::{Engine, FormatError, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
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
                _ => "a section is malformed",
            },
            VerifyError::MissingEngine(_) => "it needs an engine that this runtime lacks",
            VerifyError::MissingPart(_) => "it needs a part that this runtime lacks",
            VerifyError::MissingNative(_) => "it needs a native module that this runtime lacks",
            VerifyError::Broken(rule, _) => rule.breach(),
        }
    }
}

macro_rules! rules {
    ($(
        $(#[cfg($condition:meta)])?
        $group:ident from $first:literal { $($rules:tt)+ }
    )+) => {
        rules!(@flat $([all($($condition)?)] $group $first { $($rules)+ })+);
    };
    (@flat $([$condition:meta] $group:ident $first:literal {
        $leader:ident = $leaders_breach:literal, $($rule:ident = $breach:literal,)*
    })+) => {
        /// What a package must keep to. Each is described by what breaks it, and has the same number
        /// whichever engines there are.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Rule {
            $(
                #[cfg($condition)] #[doc = $leaders_breach] $leader = $first,
                $(#[cfg($condition)] #[doc = $breach] $rule,)*
            )+
        }

        impl Rule {
            $(#[cfg($condition)] pub const $group: &[Rule] = &[Rule::$leader, $(Rule::$rule),*];)+

            pub const fn breach(self) -> &'static str {
                match self {
                    $(
                        #[cfg($condition)] Rule::$leader => $leaders_breach,
                        $(#[cfg($condition)] Rule::$rule => $breach,)*
                    )+
                }
            }
        }
    };
}

rules! {
    COMMON from 0 {
        WellKnownCount = "it was built for a newer runtime",
        TableSize = "a table has over 65536 entries",
        CodeSize = "the code is over 16 MiB",
        Padding = "the code lacks its padding",
        StringBounds = "a string lies outside its pool",
        StringLookup = "a string is not found under its own key",
        StringDuplicate = "a pooled string is well known",
        FunctionOrder = "a function is empty or out of order",
        FrameSize = "a frame is too small",
        Opcode = "an opcode is unknown",
        Overrun = "code runs off the end of its function",
        Register = "a register is outside its frame",
        Key = "a key is unknown",
        Function = "a function is not in the table",
        Types = "a type is unknown",
        JumpTarget = "a jump misses its function's instructions",
    }
    #[cfg(feature = "js")]
    JAVASCRIPT from 20 {
        NoFunctions = "there are no functions",
        EntryKind = "an entry's kind is unknown",
        Shortcut = "a function has a shortcut",
        Flags = "a function's flags disagree",
        EntryPoint = "the entry point is not a plain function",
        EntryFunction = "an entry function takes a scope or an argument",
        HandlerOrder = "a handler is empty or out of order",
        ReservedRegister = "a register is the engine's own",
        Number = "a number is not in the pool",
        Global = "a global is not in the table",
        Helper = "a helper is unknown",
        LibraryOnly = "an instruction is for the library only",
        GuestGlobal = "a guest has globals of its own",
        GuestKey = "a guest's property instruction names one of its own strings",
        HandlerBounds = "a handler's range misses its function's instructions",
        HandlerTarget = "a handler's target misses its function's instructions",
    }
    #[cfg(feature = "beam")]
    ERLANG from 60 {
        AtomText = "an atom is not UTF-8 of at most 255 characters",
        Helpers = "the engine's helpers are missing, or have the wrong arities",
        MainRegisters = "a function has more registers than the first",
        Arity = "an arity is over 120",
        ExportOrder = "the exports are out of order",
        LiteralsSize = "the literals have over 2^27 words or bytes of text",
        TextEnd = "the literals' text does not end in zero",
        LiteralLayout = "a literal is not a whole object of a known layout",
        LiteralWord = "a literal holds a word that is no term",
        LiteralPointer = "a literal points to neither an earlier object of its kind nor the text",
        Slots = "an instruction pushes or pops more y registers than its function has",
        Constant = "a constant is not in the table",
        Native = "it calls a built-in function that this runtime lacks",
        Arguments = "a function is given the wrong number of arguments",
        List = "a list of sources, pairs, cases or segments is malformed",
        CaseOrder = "the cases are out of order",
        TrySlot = "a handler is kept in an x register",
        Width = "a short form reads over 24 bits",
    }
    #[cfg(feature = "card")]
    CARD from 100 {
        LibraryVersion = "it was built for a newer library",
        CardCodeSize = "the code is over 65535 bytes",
        Counts = "there are too many classes, methods, entries or pooled numbers",
        Privilege = "it has an export or a native method",
        FrameLimit = "a frame has over 144 registers",
        NumberAsReference = "a number is used as a reference",
        ReferenceAsNumber = "a reference is used as a number",
        ConstantWritten = "a constant is written",
        Pool = "an index is outside its pool",
        ArgumentCount = "a call has the wrong number of arguments",
        NoResult = "a void method's result is given or kept",
        Result = "a method returns without its result",
        Cases = "a switch has part of a case",
        Fill = "a fill starts before its array",
        TryRange = "a handler's range is empty, out of order, or misses its method's instructions",
        CatchTarget = "a handler's target misses its method's instructions",
        Class = "a class is not in the table",
        Superclass = "a superclass is missing, comes later, or is or belongs to an interface",
        Depth = "a class has over 32 superclasses",
        MemberOrder = "members or exports are out of order",
        Receiver = "a virtual method has no receiver",
        Signature = "a pooled method's signature is not its own",
        Field = "a field lies outside its cells",
        EntryOrder = "an initialiser comes after an applet",
        EntrySignature = "an initialiser or an install method has the wrong signature",
        Context = "a context is out of range",
        Parameters = "an applet's AID or install parameters are malformed",
    }
}

impl Rule {
    pub(crate) fn require(self, kept: bool) -> Result<(), Rule> {
        if kept { Ok(()) } else { Err(self) }
    }

    pub(crate) fn at(self, place: Place) -> VerifyError<'static> {
        VerifyError::Broken(self, place)
    }
}

/// Where a rule was broken. The numbers are those of a listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    Package,
    String(Key),
    Global(usize),
    Function(usize),
    Handler(usize),
    Export(usize),
    Constant(usize),
    /// The offset is in words.
    Literal(u32),
    /// The offset is in the code section.
    Instruction {
        function: usize,
        offset: u32,
    },
    #[cfg(feature = "card")]
    Card(crate::card::Table, usize),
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
            Place::Export(index) => write!(out, " (export {index})"),
            Place::Constant(index) => write!(out, " (constant {index})"),
            Place::Literal(offset) => write!(out, " (literal word {offset})"),
            Place::Instruction { function, offset } => {
                write!(out, " (function {function}, code offset {offset})")
            }
            #[cfg(feature = "card")]
            Place::Card(table, index) => write!(out, " ({} {index})", table.entry_name()),
        }
    }
}
