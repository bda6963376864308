//! A cursor over the pattern. It is `Copy`, so looking ahead is reading from a copy.

use mote_package::Text;

use super::{Error, MAX_TOKEN_LENGTH, Result};
use crate::{Flags, utf16};

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub pattern: Text<'a>,
    pub position: usize,
    /// Whether it has given up on a number for its length.
    pub overran: bool,
}

impl Default for Reader<'_> {
    fn default() -> Self {
        Self::new(Text::EMPTY)
    }
}

/// The byte to `match` on: all syntax is ASCII, so other characters may share one.
pub fn syntax(char: u32) -> u8 {
    char.min(0xff) as u8
}

impl<'a> Reader<'a> {
    pub fn new(pattern: Text<'a>) -> Self {
        Self { pattern, position: 0, overran: false }
    }

    #[inline(never)]
    pub fn next(&mut self, unicode: bool) -> Option<u32> {
        let (char, position) = utf16::read(self.pattern, self.position, false, unicode)?;
        self.position = position;
        Some(char)
    }

    /// The next character's [`syntax`], which the end shares with non-ASCII characters.
    #[inline(never)]
    pub fn peek(&self) -> u8 {
        self.pattern.get(self.position).map_or(0xff, |unit| syntax(unit.into()))
    }

    pub fn peek_second(&self) -> u8 {
        Self { position: self.position + 1, ..*self }.peek()
    }

    pub fn skip(&mut self) {
        self.position += 1;
    }

    /// Steps back over one ASCII character.
    pub fn unread(&mut self) {
        self.position -= 1;
    }

    #[inline(never)]
    pub fn eat(&mut self, wanted: u8) -> bool {
        let found = self.peek() == wanted;
        self.position += usize::from(found);
        found
    }

    #[inline(never)]
    pub fn eat_all(&mut self, wanted: &[u8]) -> bool {
        self.attempt(|reader| wanted.iter().all(|&byte| reader.eat(byte)).then_some(())).is_some()
    }

    /// A character that stands for itself in a class. The `v` flag reserves some, and some pairs.
    #[inline(never)]
    pub fn unescaped_in_class(&mut self, unicode: bool, flags: Flags) -> Result<u32> {
        let char = self.next(unicode).ok_or(Error::UnterminatedClass)?;
        let is_reserved = match syntax(char) {
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'/' | b'-' | b'|' => true,
            b'"' | b'\'' | b'_' => false,
            byte => byte.is_ascii_punctuation() && self.peek() == byte,
        };
        let is_refused = is_reserved && flags.contains(Flags::UNICODE_SETS);
        if is_refused { Err(Error::ReservedInClass) } else { Ok(char) }
    }

    /// Runs `parse`, and undoes its reading if it finds nothing.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.position;
        let parsed = parse(self);
        if parsed.is_none() {
            self.position = start;
        }
        parsed
    }

    /// Reads from `least` to `most` digits, or none. The value saturates.
    #[inline(never)]
    pub fn digits(&mut self, radix: u32, least: usize, most: usize) -> Option<u32> {
        self.attempt(|reader| {
            let (mut value, mut count) = (0_u32, 0);
            while count < most
                && let Some(digit) = char::from(reader.peek()).to_digit(radix.min(16))
            {
                if count == MAX_TOKEN_LENGTH {
                    reader.overran = true;
                    break;
                }
                value = value.saturating_mul(radix).saturating_add(digit);
                count += 1;
                reader.skip();
            }
            (count >= least).then_some(value)
        })
    }

    pub fn decimal(&mut self) -> Option<u32> {
        self.digits(10, 1, usize::MAX)
    }

    /// What follows `\u`.
    pub fn unicode_escape(&mut self, unicode: bool) -> Option<u32> {
        if unicode && self.eat(b'{') {
            return self
                .digits(16, 1, usize::MAX)
                .filter(|&char| char <= 0x10ffff && self.eat(b'}'));
        }
        let unit = self.digits(16, 4, 4)?;
        let pair = self.attempt(|reader| {
            (unicode && utf16::is_lead(unit) && reader.eat(b'\\') && reader.eat(b'u'))
                .then_some(())?;
            let trail = reader.digits(16, 4, 4)?;
            utf16::is_trail(trail).then(|| utf16::combine(unit, trail))
        });
        Some(pair.unwrap_or(unit))
    }
}
