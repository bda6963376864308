//! Functions, and the frames that they run in.

use mote_package::Key;

/// The registers that a call fills in.
pub mod frame {
    /// Where to return to. It is the engine's own, and no operand may name it.
    pub const LINK: u8 = 0;
    /// The running function. No instruction may write it.
    pub const CALLEE: u8 = 1;
    /// A constructor returns what is here unless it returns an object, so it must stay `this`.
    pub const THIS: u8 = 2;
    /// The parameters follow in order, then the extras that the [`Flags`](super::Flags) ask for.
    pub const FIRST_PARAMETER: u8 = 3;

    /// In the library alone, an input from this number on is no register, but a constant:
    /// undefined, null, false, true, the hole, and then the integers from -1.
    pub const FIRST_CONSTANT: u8 = 128;
    pub const CONSTANT_ZERO: u8 = FIRST_CONSTANT + 6;
}

bitflags::bitflags! {
    /// How a function wants to be called.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u8 {
        /// Failed assignments and deletions throw.
        const STRICT = 1 << 0;
        /// `this` becomes the global object if it is nullish, and a wrapper if it is primitive.
        const SLOPPY_THIS = 1 << 1;
        /// `new` may call it, and it has a `prototype`.
        const CONSTRUCTOR = 1 << 2;
        /// Only `new` may call it, and its `prototype` is for the class definition to add.
        const CLASS = 1 << 3;
        /// `new` leaves the hole in `this`, and takes whatever the function returns.
        const DERIVED = 1 << 4;
        /// An extra register gets an array of the arguments beyond the parameters.
        const REST = 1 << 5;
        /// The next extra register gets an `arguments` object that is not tied to the parameters.
        const ARGUMENTS = 1 << 6;
        /// The next extra register gets `new.target`.
        const NEW_TARGET = 1 << 7;
    }
}

/// The bytes before a function's first instruction: all that a call needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prologue {
    /// How many registers the frame has, from the link on.
    pub frame_size: u8,
    pub parameters: u8,
    pub flags: Flags,
    /// In the library only: a native that may answer a call without a frame, from one. Zero for none.
    pub shortcut: u8,
}

impl Prologue {
    pub const SIZE: usize = 4;
    /// No frame has fewer registers.
    pub const LEAST_FRAME_SIZE: u8 = 6;

    #[inline(always)]
    pub const fn from_bytes([frame_size, parameters, flags, shortcut]: [u8; Self::SIZE]) -> Self {
        Prologue { frame_size, parameters, flags: Flags::from_bits_retain(flags), shortcut }
    }

    pub const fn to_bytes(self) -> [u8; Self::SIZE] {
        [self.frame_size, self.parameters, self.flags.bits(), self.shortcut]
    }

    /// How many registers a call fills in, which the frame must have room for.
    pub const fn filled_registers(self) -> usize {
        let extras = Flags::REST.union(Flags::ARGUMENTS).union(Flags::NEW_TARGET);
        let extras = self.flags.intersection(extras).bits().count_ones();
        frame::FIRST_PARAMETER as usize + self.parameters as usize + extras as usize
    }
}

/// Decides a function's prototype, and whether it has a `prototype` for its generators.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FunctionKind {
    #[default]
    Plain,
    Generator,
    Async,
    AsyncGenerator,
    /// A plain function that a new process may start with: what `spawn` gets in place of a path.
    ///
    /// A value may be spawned if it is a closure whose code is in the package's own unit, and
    /// [`Unit::function_at`](super::Unit::function_at) gives this kind for that code. The verifier
    /// sees that such a function reads no outer scope and is passed nothing, so the new process
    /// needs only the code's address, and calls it as the first process calls the entry point.
    /// Like that one, it returns a promise if a module has a top-level `await`.
    Entry,
}

/// An entry of the function table. The last is the package's entry point. Entries ascend by offset,
/// and a function's code reaches to the next one's, or to the padding that ends the code section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Function {
    /// Of its [`Prologue`], in the code section.
    pub offset: u32,
    pub name: Key,
    /// Its `length` property.
    pub length: u8,
    pub kind: FunctionKind,
}

impl Function {
    pub const SIZE: usize = 7;

    #[inline]
    pub fn from_bytes(entry: [u8; Self::SIZE]) -> Option<Self> {
        use FunctionKind::*;
        let [.., n0, n1, length, kind] = entry;
        let kind = *[Plain, Generator, Async, AsyncGenerator, Entry].get(usize::from(kind))?;
        let name = Key(u16::from_le_bytes([n0, n1]));
        Some(Function { offset: Self::offset_in(entry), name, length, kind })
    }

    /// It takes three bytes, which covers [`Unit::MAX_CODE`](super::Unit::MAX_CODE).
    #[inline]
    pub(super) fn offset_in([a, b, c, ..]: [u8; Self::SIZE]) -> u32 {
        u32::from_le_bytes([a, b, c, 0])
    }

    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        let ([a, b, c, _], [n0, n1]) = (self.offset.to_le_bytes(), self.name.0.to_le_bytes());
        [a, b, c, n0, n1, self.length, self.kind as u8]
    }
}
