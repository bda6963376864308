//! The function table.

use mote_package::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Function {
    /// Where its code starts, in 24 bits. It ends where the next function's starts.
    pub offset: u32,
    /// With what a fun has captured.
    pub arity: u8,
    /// How many x registers it uses, and so how many a pause keeps. It is at least the arity.
    pub registers: u8,
    /// The most y registers that it has at once.
    pub slots: u16,
    pub module: Key,
    pub name: Key,
}

impl Function {
    pub const SIZE: usize = 11;
    pub const MOST_ARITY: u8 = 120;

    #[inline(always)]
    pub const fn from_bytes(bytes: [u8; Self::SIZE]) -> Function {
        let [o0, o1, o2, arity, registers, s0, s1, m0, m1, n0, n1] = bytes;
        Function {
            offset: u32::from_le_bytes([o0, o1, o2, arity]) & 0xff_ffff,
            arity,
            registers,
            slots: u16::from_le_bytes([s0, s1]),
            module: Key(u16::from_le_bytes([m0, m1])),
            name: Key(u16::from_le_bytes([n0, n1])),
        }
    }

    /// The same as the whole entry's, in one load.
    #[inline(always)]
    pub fn offset_in(entry: &[u8; Self::SIZE]) -> u32 {
        entry.first_chunk().map_or(0, |&it| u32::from_le_bytes(it) & 0xff_ffff)
    }

    pub const fn to_bytes(self) -> [u8; Self::SIZE] {
        let ([o0, o1, o2, _], [s0, s1]) = (self.offset.to_le_bytes(), self.slots.to_le_bytes());
        let ([m0, m1], [n0, n1]) = (self.module.0.to_le_bytes(), self.name.0.to_le_bytes());
        [o0, o1, o2, self.arity, self.registers, s0, s1, m0, m1, n0, n1]
    }
}

/// The functions that the engine calls, which are the first in the table. They do in Erlang what
/// must be able to pause, or what is policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Helper {
    /// The whole life of an app's first process. No function has more registers than this one.
    Main,
    /// The whole life of any other, given its fun.
    Run,
    /// Acts on a signal, between any two instructions of the process that it has come to. No other
    /// signal is taken until it returns.
    Signal,
    /// Sends to anything other than a pid, and gives the message.
    Send,
    /// Orders two large terms as -1, 0 or 1, given whether every integer comes before every float.
    Compare,
    /// Finds a large key in a map, as [`Native::MapRank`](super::Native::MapRank) does.
    Rank,
}

impl Helper {
    pub const ALL: [Helper; 6] = {
        use Helper::*;
        [Main, Run, Signal, Send, Compare, Rank]
    };

    /// Its module, name and arity in the library.
    pub const fn function(self) -> (&'static str, &'static str, u8) {
        match self {
            Helper::Main => ("mote_process", "main", 0),
            Helper::Run => ("mote_process", "run", 1),
            Helper::Signal => ("mote_signals", "handle", 1),
            Helper::Send => ("mote_signals", "send", 2),
            Helper::Compare => ("mote_order", "compare", 3),
            Helper::Rank => ("mote_order", "rank", 2),
        }
    }
}
