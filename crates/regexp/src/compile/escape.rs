//! The escapes that mean the same inside and outside a class.

use mote_unicode::properties::{Cursor, Kind};

use super::reader::{Reader, syntax};
use super::{Compiler, Error, Result};
use crate::Flags;
use crate::atom::Builtin;

#[derive(Clone, Copy)]
pub enum Member {
    Char(u32),
    Builtin {
        builtin: Builtin,
        inverted: bool,
    },
    /// The one that [`Compiler::members`] is at the start of.
    Property {
        inverted: bool,
        has_strings: bool,
    },
}

const PROPERTY_PREFIXES: [(&[u8], Kind); 6] = [
    (b"General_Category=", Kind::Category),
    (b"gc=", Kind::Category),
    (b"Script=", Kind::Script),
    (b"sc=", Kind::Script),
    (b"Script_Extensions=", Kind::ScriptExtensions),
    (b"scx=", Kind::ScriptExtensions),
];

const LONGEST_PROPERTY_NAME: usize = 32;

impl Compiler<'_> {
    /// Reads what follows a backslash.
    pub(super) fn escape(&mut self, in_class: bool) -> Result<Member> {
        let char = self.reader.next(self.unicode).ok_or(Error::TrailingBackslash)?;
        let inverted = syntax(char).is_ascii_uppercase();
        let builtin = match syntax(char) {
            b'd' | b'D' => Builtin::Digit,
            b's' | b'S' => Builtin::Space,
            b'w' | b'W' => Builtin::Word,
            b'p' | b'P' if self.unicode => return self.property(inverted),
            b'k' if self.has_names() => return Err(Error::InvalidEscape),
            _ => {
                let char = self.reader.char_escape(char, in_class, self.flags);
                return char.map(Member::Char).ok_or(Error::InvalidEscape);
            }
        };
        Ok(Member::Builtin { builtin, inverted })
    }

    /// Reads `{name}` or `{name=value}`.
    #[inline(never)]
    fn property(&mut self, inverted: bool) -> Result<Member> {
        if !self.reader.eat(b'{') {
            return Err(Error::InvalidEscape);
        }
        let prefix = PROPERTY_PREFIXES.iter().find(|(prefix, _)| self.reader.eat_all(prefix));
        let kinds: &[Kind] = match prefix {
            Some((_, kind)) => core::slice::from_ref(kind),
            None if self.has_set_syntax() => &[Kind::Category, Kind::Binary, Kind::Strings],
            None => &[Kind::Category, Kind::Binary],
        };
        let (mut name, mut length) = ([0; LONGEST_PROPERTY_NAME], 0);
        while !self.reader.eat(b'}') {
            *name.get_mut(length).ok_or(Error::UnknownProperty)? = self.reader.peek();
            self.reader.skip();
            length += 1;
        }
        for &kind in kinds {
            if let Some(members) = self.find_property(kind, name.get(..length).unwrap_or_default())
            {
                self.members = members;
                let has_strings = kind == Kind::Strings;
                if inverted && has_strings {
                    return Err(Error::NegatedStrings);
                }
                return Ok(Member::Property { inverted, has_strings });
            }
        }
        Err(Error::UnknownProperty)
    }

    #[inline(never)]
    pub(super) fn find_property(&mut self, kind: Kind, name: &[u8]) -> Option<Cursor> {
        self.work += 256;
        self.properties.find(kind, name)
    }
}

impl Reader<'_> {
    #[inline(never)]
    pub fn char_escape(&mut self, char: u32, in_class: bool, flags: Flags) -> Option<u32> {
        // Annex B gives most malformed escapes a meaning, but not under `u` or `v`.
        let lenient = !flags.reads_code_points();
        let following = self.peek();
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
                self.skip();
                Some(u32::from(following % 32))
            }
            b'c' if lenient => {
                self.unread();
                Some(b'\\'.into())
            }
            b'0' if !following.is_ascii_digit() => Some(0),
            digit @ b'0'..=b'7' if lenient => {
                self.unread();
                self.digits(8, 1, if digit < b'4' { 3 } else { 2 })
            }
            b'x' => self.digits(16, 2, 2),
            b'u' => self.unicode_escape(!lenient),
            b'!' | b'#' | b'%' | b'&' | b',' | b':'..=b'>' | b'@' | b'`' | b'~'
                if in_class && flags.contains(Flags::UNICODE_SETS) =>
            {
                Some(char)
            }
            b'-' if in_class => Some(char),
            b'$' | b'('..=b'+' | b'.' | b'/' | b'?' | b'['..=b'^' | b'{'..=b'}' => Some(char),
            _ => None,
        };
        escaped.or(lenient.then_some(char))
    }
}
