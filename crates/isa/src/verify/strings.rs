//! A name must have one identity: a search for a pooled string must give that string's own key.
//!
//! A string may be as long as the package, so this is `StringTable::find` cut into pieces.

use core::ops::ControlFlow::{Break, Continue};

use mote_package::{Key, StringTable, Text};

use super::{PIECE, Place, Progress, Rule, Unit};

pub(super) struct StringCheck {
    position: usize,
    hash: u32,
    /// How many buckets hold other strings, or `None` until the hash is whole.
    probes: Option<usize>,
    /// The units hashed so far, or found equal to those of the string in the current bucket.
    done: usize,
}

impl StringCheck {
    pub fn at(position: usize) -> Self {
        StringCheck { position, hash: Text::EMPTY.hash(), probes: None, done: 0 }
    }

    pub fn advance(&mut self, unit: &Unit<'_>, has_aliases: &mut bool) -> Progress {
        if self.position == unit.strings().table.ends.len() {
            return Ok(Break(()));
        }
        let place = Place::String(Key::pooled(self.position));
        self.search(unit, has_aliases).map(Continue).map_err(|rule| rule.at(place))
    }

    fn search(&mut self, unit: &Unit<'_>, has_aliases: &mut bool) -> Result<(), Rule> {
        let pool = unit.strings();
        let text = pool.table.get(self.position).ok_or(Rule::StringBounds)?;
        let range = self.done..text.len().min(self.done + PIECE);
        let piece = text.slice(range.clone()).ok_or(Rule::StringBounds)?;
        self.done = range.end;

        let Some(probes) = self.probes else {
            self.hash = piece.hash_after(self.hash);
            if self.done == text.len() {
                if let Some(Key(twin)) = unit.find_well_known(text, self.hash) {
                    Rule::StringDuplicate.require(twin >= pool.well_known)?;
                    *has_aliases = true;
                }
                (self.probes, self.done) = (Some(0), 0);
            }
            return Ok(());
        };

        let position = self.occupant(&pool.table, probes).ok_or(Rule::StringLookup)?;
        let other = pool.table.get(position).ok_or(Rule::StringLookup)?;
        if position == self.position {
            *self = StringCheck::at(position + 1);
        } else if other.len() != text.len() || other.slice(range) != Some(piece) {
            (self.probes, self.done) = (Some(probes + 1), 0);
        } else {
            Rule::StringLookup.require(self.done < text.len())?;
        }
        Ok(())
    }

    /// The position of the string that a search meets after so many probes.
    fn occupant(&self, table: &StringTable<'_>, probes: usize) -> Option<usize> {
        let first = (self.hash as usize).checked_rem(table.buckets.len())?;
        let entry = table.buckets.get((first + probes).checked_rem(table.buckets.len())?)?;
        let position = u16::from_le_bytes(*entry).checked_sub(1)?;
        (probes < StringTable::MAX_PROBES).then_some(position.into())
    }
}
