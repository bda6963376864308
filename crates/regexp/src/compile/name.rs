//! Group names, and the first pass, which lets a reference come before its group.

use mote_unicode::properties::Kind;

use super::reader::syntax;
use super::state::Phase;
use super::{Compiler, Error, MAX_GROUPS, MAX_NAMES, MAX_TOKEN_LENGTH, Result, halves};
use crate::program::{HEADER_WORDS, Names};
use crate::utf16;

impl Compiler<'_> {
    /// Counts the capturing groups and writes the table of names.
    pub(super) fn collect_groups(&mut self) -> Result {
        let Some(char) = self.reader.next(false) else { return self.begin_code() };
        self.work = 1;
        match syntax(char) {
            b'\\' => self.reader.skip(),
            // No class that nests can hold a bare parenthesis, so its depth does not matter.
            b'[' => self.class_depth = 1,
            b']' => self.class_depth = 0,
            b'(' if self.class_depth == 0 => {
                if self.reader.eat(b'?') {
                    if !self.reader.eat(b'<') || matches!(self.reader.peek(), b'=' | b'!') {
                        return Ok(());
                    }
                    let [.., names] = self.cursors;
                    if names == MAX_NAMES {
                        return Err(Error::TooManyNames);
                    }
                    self.then_loop(Phase::CheckName, [self.out.len(), 0, names + 1])?;
                    self.append_name(self.captures)?;
                }
                if self.captures as usize > MAX_GROUPS {
                    return Err(Error::TooManyGroups);
                }
                self.captures += 1;
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn has_names(&self) -> bool {
        self.code_start > HEADER_WORDS
    }

    /// Reads `name>`, and appends it as an entry of the table.
    #[inline(never)]
    pub(super) fn append_name(&mut self, group: u32) -> Result {
        let (head, start) = (self.out.len(), self.reader.position);
        self.out.push(0)?;
        let mut length = 0;
        while length == 0 || !self.reader.eat(b'>') {
            let char = if self.reader.eat(b'\\') {
                self.reader.eat(b'u').then(|| self.reader.unicode_escape(true)).flatten()
            } else {
                self.reader.next(true)
            };
            let char = char.and_then(char::from_u32).ok_or(Error::InvalidName)?;
            if self.reader.position - start > MAX_TOKEN_LENGTH {
                return Err(Error::LongToken);
            }
            for &mut unit in char.encode_utf16(&mut [0; 2]) {
                if length % 2 == 0 {
                    self.out.push(unit.into())?;
                } else {
                    let last = self.out.len() - 1;
                    self.out.set(last, halves(self.out.get(last), unit.into()));
                }
                length += 1;
            }
        }
        self.work += 2 * length as usize;
        self.out.set(head, halves(group, length));
        Ok(())
    }

    /// Checks the character at `unit` of a new entry. Beyond ASCII, a step tries one range for it.
    pub(super) fn check_name(&mut self) -> Result {
        let [entry, unit, names] = self.cursors;
        let name = Names(self.out.since(entry)).next();
        let Some((char, next)) = name.and_then(|(name, _)| utf16::read(name, unit, false, true))
        else {
            return self.then(Phase::CollectGroups);
        };
        let is_valid = match (syntax(char), char) {
            (b'$' | b'_' | b'A'..=b'Z' | b'a'..=b'z', _) => true,
            (b'0'..=b'9', _) | (_, 0x200c | 0x200d) if unit > 0 => true,
            _ if self.members.ranges_end == 0 => {
                let property: &[u8] = if unit == 0 { b"IDS" } else { b"IDC" };
                self.members =
                    self.find_property(Kind::Binary, property).ok_or(Error::InvalidName)?;
                false
            }
            _ => self.properties.next(&mut self.members).ok_or(Error::InvalidName)?.contains(&char),
        };
        if is_valid {
            self.members.ranges_end = 0;
            self.cursors = [entry, next, names];
        }
        Ok(())
    }

    /// Passes one entry of the table, and gives its group if its name is that of the `wanted` entry.
    #[inline(never)]
    fn next_if_named(&mut self, wanted: usize) -> Option<u32> {
        let mut names = Names(self.out.since(self.cursors[0]));
        let ((name, group), (wanted, _)) = (names.next()?, Names(self.out.since(wanted)).next()?);
        self.cursors[0] = self.out.len() - names.0.len();
        self.work += name.len() / 2;
        (name.bytes() == wanted.bytes()).then_some(group as u32)
    }

    /// The group that has just opened must not be able to take part in the same match as an earlier
    /// one of its name. It is enough to check the latest.
    pub(super) fn check_duplicate(&mut self) -> Result {
        let [_, name, latest] = self.cursors;
        match self.next_if_named(name) {
            Some(group) if group + 1 < self.next_capture => self.cursors[2] = group as usize,
            Some(_) => {
                self.work += 2 * self.depth;
                if latest != 0 && !self.is_in_other_alternative(latest as u32) {
                    return Err(Error::DuplicateName);
                }
                self.out.truncate(name);
                return self.then(Phase::Term);
            }
            None if self.cursors[0] >= self.code_start => return Err(Error::InvalidName),
            None => {}
        }
        Ok(())
    }

    /// Refers to every group of one name. All but one are unset, and so match the empty string.
    pub(super) fn refer_by_name(&mut self) -> Result {
        let [entry, name, _] = self.cursors;
        let is_unseen = name == self.term.start;
        if entry >= self.code_start {
            return if is_unseen { Err(Error::UnknownGroup) } else { self.then(Phase::Quantifier) };
        }
        let Some(group) = self.next_if_named(name) else { return Ok(()) };
        if is_unseen {
            self.out.truncate(name);
            self.cursors[1] = entry;
        }
        self.refer_to(group)
    }
}
