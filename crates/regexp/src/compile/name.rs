//! Group names, and the first pass, which lets a reference come before its group.

use super::reader::syntax;
use super::{Compiler, Error, MAX_GROUPS, MAX_NAMES, Result, halves};
use crate::program::{HEADER_WORDS, Names};

impl Compiler<'_> {
    /// Counts the capturing groups and writes the table of names.
    pub(super) fn collect_groups(&mut self) -> Result {
        let start = self.reader;
        let (mut in_class, mut names) = (false, 0);
        while let Some(char) = self.reader.next(false) {
            match syntax(char) {
                b'\\' => self.reader.skip(),
                b'[' => in_class = true,
                b']' => in_class = false,
                b'(' if !in_class => {
                    if self.reader.eat(b'?') {
                        if !self.reader.eat(b'<') || matches!(self.reader.peek(), b'=' | b'!') {
                            continue;
                        }
                        self.append_name(self.captures)?;
                        names += 1;
                    }
                    if names > MAX_NAMES {
                        return Err(Error::TooManyNames);
                    }
                    if self.captures as usize > MAX_GROUPS {
                        return Err(Error::TooManyGroups);
                    }
                    self.captures += 1;
                }
                _ => {}
            }
        }
        self.reader = start;
        Ok(())
    }

    pub(super) fn has_names(&self) -> bool {
        self.code_start > HEADER_WORDS
    }

    /// Reads `name>`, and appends it as an entry of the table.
    fn append_name(&mut self, group: u32) -> Result {
        let head = self.out.len();
        self.out.push(0)?;
        let mut length = 0;
        while length == 0 || !self.reader.eat(b'>') {
            let char = if self.reader.eat(b'\\') {
                self.reader.eat(b'u').then(|| self.reader.unicode_escape(true)).flatten()
            } else {
                self.reader.next(true)
            };
            let char =
                char.and_then(char::from_u32).filter(|&char| is_name_char(char, length == 0));
            for &mut unit in char.ok_or(Error::InvalidName)?.encode_utf16(&mut [0; 2]) {
                if length % 2 == 0 {
                    self.out.push(unit.into())?;
                } else {
                    let last = self.out.len() - 1;
                    self.out.set(last, halves(self.out.get(last), unit.into()));
                }
                length += 1;
            }
        }
        self.out.set(head, halves(group, length));
        if length > 0xffff { Err(Error::TooLarge) } else { Ok(()) }
    }

    /// Reads `name>`, and leaves in its place the number of each group so named, a word for each.
    #[inline(never)]
    pub(super) fn append_groups_named(&mut self) -> Result {
        let start = self.out.len();
        self.append_name(0)?;
        let found = self.out.len();
        let mut entry = HEADER_WORDS;
        while entry < self.code_start {
            let mut names = Names(self.out.since(entry));
            let (Some((name, group)), Some((wanted, _))) =
                (names.next(), Names(self.out.since(start)).next())
            else {
                break;
            };
            entry = self.out.len() - names.0.len();
            if name.bytes() == wanted.bytes() {
                self.out.push(group as u32)?;
            }
        }
        let count = self.out.len() - found;
        (0..count).for_each(|index| self.out.set(start + index, self.out.get(found + index)));
        self.out.truncate(start + count);
        if count == 0 { Err(Error::UnknownGroup) } else { Ok(()) }
    }

    /// Reads the name of the group that is about to open, which must not be able to take part in
    /// the same match as an earlier one of that name. It is enough to check the latest.
    pub(super) fn declare_name(&mut self) -> Result {
        let start = self.out.len();
        self.append_groups_named()?;
        let mut groups = (start..self.out.len()).map(|index| self.out.get(index));
        let earlier = groups.rfind(|&group| group < self.next_capture);
        self.out.truncate(start);
        match earlier {
            Some(earlier) if !self.is_in_other_alternative(earlier) => Err(Error::DuplicateName),
            _ => Ok(()),
        }
    }
}

/// Beyond ASCII, Unicode's letters and numbers stand in for ID_Start and ID_Continue.
fn is_name_char(char: char, first: bool) -> bool {
    match char {
        '$' | '_' => true,
        '\u{b7}' | '\u{300}'..='\u{36f}' | '\u{200c}' | '\u{200d}' => !first,
        _ => char.is_alphabetic() || !first && char.is_numeric(),
    }
}
