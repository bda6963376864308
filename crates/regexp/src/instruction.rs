//! The instruction set. An instruction is a little-endian word, with the opcode in its low byte
//! and an operand in the other three, and may be followed by further words.

/// Bytes, because a program in a package is not aligned.
pub type Word = [u8; 4];

/// Every program's code starts with [`op::FAIL`], so that failing is a jump like any other.
pub const FAIL_AT: usize = 0;
/// The second instruction is [`op::SEARCH`].
pub const SEARCH_AT: usize = 1;

/// A register that holds no position. As a loop's counter, it stands for "not yet entered".
pub const UNSET: u32 = u32::MAX;

/// Offsets count words from the instruction's own start. Further words are listed in brackets.
pub mod op {
    /// Go back to the last choice, or on to the next start position if there is none.
    pub const FAIL: u8 = 0;
    /// Find a position at which a match may start, in one of the ways in [`super::search`].
    pub const SEARCH: u8 = 1;
    pub const ACCEPT: u8 = 2;

    /// Match the operand's character. This and the next three are the atoms.
    pub const CHAR: u8 = 3;
    /// Match the operand's character in any case.
    pub const FOLDED_CHAR: u8 = 4;
    /// Match a member of a set. `[bitmap × 8, (first, last) × the operand's count]`
    pub const SET: u8 = 5;
    /// Match a member of one of the built-in sets.
    pub const BUILTIN_SET: u8 = 6;
    /// Match the operand's first two bytes as Latin-1 characters.
    pub const TWO_CHARS: u8 = 7;
    pub const THREE_CHARS: u8 = 8;
    /// Match what the operand's group captured.
    pub const BACKREFERENCE: u8 = 9;
    pub const FOLDED_BACKREFERENCE: u8 = 10;

    /// Match an atom greedily, at least operand times, with one stack entry. `[most, atom, guard]`
    pub const REPEAT: u8 = 11;
    /// The same, where giving characters back could never help.
    pub const POSSESSIVE_REPEAT: u8 = 12;
    pub const JUMP: u8 = 13;
    /// Go on, and on failure try the offset. `[guard for going on, guard for the offset]`
    pub const FORK: u8 = 14;
    /// Try the offset, and on failure go on. `[guard for going on, guard for the offset]`
    pub const LAZY_FORK: u8 = 15;
    /// Count an iteration in the operand's register. A fork and a save follow: skip both while
    /// the count is below `least`, and leave by the fork's offset at `most`. `[least, most]`
    pub const COUNT: u8 = 16;

    /// Store the position in the operand's register.
    pub const SAVE: u8 = 17;
    /// Unset registers. `[span]`
    pub const CLEAR: u8 = 18;
    /// Fail if the operand's register holds the position: the iteration matched nothing.
    pub const ADVANCED: u8 = 19;
    /// Note the stack's height and the position in two registers. The offset leads past the
    /// whole lookaround. `[register]`
    pub const LOOK: u8 = 20;
    /// Return to what the operand's registers noted, keeping the captures made since. `[span]`
    pub const END_LOOK: u8 = 21;

    pub const TEXT_START: u8 = 22;
    pub const TEXT_END: u8 = 23;
    pub const LINE_START: u8 = 24;
    pub const LINE_END: u8 = 25;
    /// `\b`, with the flags in [`super::modifier`].
    pub const WORD_BOUNDARY: u8 = 26;

    /// Added to an atom or a backreference in a lookbehind, to make it read leftwards.
    pub const BACKWARD: u8 = 0x80;
}

/// The operands of [`op::SEARCH`].
pub mod search {
    #[cfg(feature = "compile")]
    pub const ANYWHERE: u32 = 0;
    pub const ONLY_AT_START: u32 = 1;
    /// An atom follows, which a match's first character must pass, unless the match is at the
    /// subject's start or has no such character to read. One more than this tests the second
    /// character instead, and so on.
    pub const FILTERED: u32 = 2;
}

/// The low bits of the operand of a set or a word boundary.
pub mod modifier {
    pub const INVERTED: u32 = 1;
    pub const FOLDED: u32 = 2;
    pub const BITS: u32 = 2;
}

pub const FORK_WORDS: usize = 3;
pub const COUNT_WORDS: usize = 3;

#[derive(Clone, Copy)]
pub struct Instruction(pub u32);

impl Instruction {
    pub fn opcode(self) -> u8 {
        self.0 as u8
    }

    pub fn forward_opcode(self) -> u8 {
        self.opcode() & !op::BACKWARD
    }

    pub fn is_backward(self) -> bool {
        self.opcode() & op::BACKWARD != 0
    }

    pub fn operand(self) -> u32 {
        self.0 >> 8
    }

    /// Where the offset leads, for an instruction at `pc`.
    pub fn target(self, pc: usize) -> usize {
        pc.wrapping_add_signed((self.0 as i32 >> 8) as isize)
    }
}

#[cfg_attr(feature = "fast", inline(always))]
pub fn word_at(code: &[Word], index: usize) -> Option<u32> {
    code.get(index).map(|&word| u32::from_le_bytes(word))
}

/// Consecutive registers: the first in the low half, and their number in the high half.
#[derive(Clone, Copy)]
pub struct Span(pub u32);

impl Span {
    pub fn registers(self) -> core::ops::Range<usize> {
        let first = (self.0 & 0xffff) as usize;
        first..first + (self.0 >> 16) as usize
    }
}

/// Rules out a path by its first character: one bit for each Latin-1 character modulo 32, which
/// makes ASCII case free. Other characters, and the end of the subject, always pass.
#[derive(Clone, Copy)]
pub struct Guard(pub u32);

impl Guard {
    #[inline(always)]
    pub fn bit(unit: Option<u16>) -> u32 {
        match unit {
            Some(unit @ ..256) => 1 << (unit % 32),
            _ => 0,
        }
    }

    #[inline(always)]
    pub fn admits(self, bit: u32) -> bool {
        self.0 & bit == bit
    }
}
