//! The escapes that mean the same inside and outside a class.

use super::reader::syntax;
use super::{Compiler, Error, Result};
use crate::atom::Builtin;

#[derive(Clone, Copy)]
pub enum Member {
    Char(u32),
    Builtin { builtin: Builtin, inverted: bool },
}

impl Compiler<'_> {
    /// Reads what follows a backslash.
    pub(super) fn escape(&mut self, in_class: bool) -> Result<Member> {
        let char = self.reader.next(self.unicode).ok_or(Error::TrailingBackslash)?;
        let builtin = match syntax(char).to_ascii_lowercase() {
            b'd' => Builtin::Digit,
            b's' => Builtin::Space,
            b'w' => Builtin::Word,
            b'p' if self.unicode => return Err(Error::UnsupportedProperty),
            _ => {
                return self
                    .char_escape(char, in_class)
                    .map(Member::Char)
                    .ok_or(Error::InvalidEscape);
            }
        };
        Ok(Member::Builtin { builtin, inverted: syntax(char).is_ascii_uppercase() })
    }

    fn char_escape(&mut self, char: u32, in_class: bool) -> Option<u32> {
        // Annex B gives most malformed escapes a meaning, but not under the `u` flag.
        let lenient = !self.unicode;
        let following = self.reader.peek();
        let escaped = match syntax(char) {
            b'b' => Some(0x08),
            b't' => Some(0x09),
            b'n' => Some(0x0a),
            b'v' => Some(0x0b),
            b'f' => Some(0x0c),
            b'r' => Some(0x0d),
            b'c' if following.is_ascii_alphabetic()
                || lenient && in_class && matches!(following, b'0'..=b'9' | b'_') =>
            {
                self.reader.skip();
                Some(u32::from(following % 32))
            }
            b'c' if lenient => {
                self.reader.unread();
                Some(b'\\'.into())
            }
            b'0' if !following.is_ascii_digit() => Some(0),
            digit @ b'0'..=b'7' if lenient => {
                self.reader.unread();
                self.reader.digits(8, 1, if digit < b'4' { 3 } else { 2 })
            }
            b'x' => self.reader.digits(16, 2, 2),
            b'u' => self.reader.unicode_escape(self.unicode),
            b'k' if self.has_names() => return None,
            b'-' if in_class => Some(char),
            b'$' | b'('..=b'+' | b'.' | b'/' | b'?' | b'['..=b'^' | b'{'..=b'}' => Some(char),
            _ => None,
        };
        escaped.or(lenient.then_some(char))
    }
}
