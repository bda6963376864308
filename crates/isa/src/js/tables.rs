//! The entries of the table of globals and of the exception table.

use mote_package::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlobalKind {
    /// A script's `var`, which is also a property of the global object.
    Var,
    /// A script's function: a `var` that replaces a property of the same name.
    Function,
    /// A script's `let` or `class`.
    Let,
    /// A script's `const`.
    Const,
    /// A module's top-level binding, or the compiler's own. Its name only serves error messages.
    Private,
}

/// A top-level binding, which has a slot in each process. Every slot starts as the hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Global {
    pub name: Key,
    pub kind: GlobalKind,
}

impl Global {
    pub const SIZE: usize = 3;

    pub fn from_bytes([name @ .., kind]: [u8; Self::SIZE]) -> Option<Self> {
        use GlobalKind::*;
        let kind = *[Var, Function, Let, Const, Private].get(usize::from(kind))?;
        Some(Global { name: Key(u16::from_le_bytes(name)), kind })
    }

    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        let [low, high] = self.name.0.to_le_bytes();
        [low, high, self.kind as u8]
    }
}

/// What is thrown by the code in `start..end` goes to `register`, and control to `target`.
///
/// Entries ascend and never overlap, so a compiler splits an outer `try` around an inner one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub start: u32,
    pub end: u32,
    pub target: u32,
    pub register: u8,
}

impl Handler {
    pub const SIZE: usize = 10;

    pub fn from_bytes([s0, s1, s2, e0, e1, e2, t0, t1, t2, register]: [u8; Self::SIZE]) -> Self {
        let [start, end, target] =
            [[s0, s1, s2, 0], [e0, e1, e2, 0], [t0, t1, t2, 0]].map(u32::from_le_bytes);
        Handler { start, end, target, register }
    }

    /// Offsets take three bytes, which covers [`Unit::MAX_CODE`](super::Unit::MAX_CODE).
    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        let [[s0, s1, s2, _], [e0, e1, e2, _], [t0, t1, t2, _]] =
            [self.start, self.end, self.target].map(u32::to_le_bytes);
        [s0, s1, s2, e0, e1, e2, t0, t1, t2, self.register]
    }
}
