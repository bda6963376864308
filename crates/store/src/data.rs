//! Each app's own keys and values, and its last crash.

use crate::record::{Kind, Record};
use crate::{Error, Flash, LONGEST_NAME, Result, Slot, Store};

impl<F: Flash> Store<'_, F> {
    pub(crate) fn newest(&self, kind: Kind, slot: Slot, key: Option<&[u8]>) -> Option<Record<'_>> {
        let mut found = None;
        for record in self.journal.records(&self.flash).filter(|it| it.slot == slot) {
            if record.kind == Kind::Removal {
                found = None;
            } else if record.kind == kind && key.is_none_or(|key| key == record.key) {
                found = Some(record);
            }
        }
        found.filter(|record| !record.value.is_empty() && record.is_sound())
    }

    pub fn get(&self, slot: Slot, key: &[u8]) -> Option<&[u8]> {
        self.newest(Kind::Data, slot, Some(key)).map(|record| record.value)
    }

    /// An empty value removes the key. The same value again writes nothing.
    pub fn set(&mut self, slot: Slot, key: &[u8], value: &[u8], quota: u32) -> Result {
        let old = self.get(slot, key).unwrap_or_default();
        if old == value {
            return Ok(());
        }
        let record = Record::new(Kind::Data, slot, key, value);
        let cost = |value: &[u8]| match value {
            [] => 0,
            value => Record { value, ..record }.length() as u32,
        };
        let usage = self.usage(slot).saturating_sub(cost(old)).saturating_add(cost(value));
        if key.len() > LONGEST_NAME {
            Err(Error::TooLarge)
        } else if value.len() > old.len() && usage > quota.min(Record::MOST_USAGE) {
            Err(Error::OverQuota)
        } else {
            self.journal.write(&mut self.flash, Record { usage, ..record })
        }
    }

    /// The least key that is greater than `key`. It may be one that was lately removed, since ruling
    /// those out would take a search for each.
    pub fn key_after(&self, slot: Slot, key: &[u8]) -> Option<&[u8]> {
        let mut least = None;
        for record in self.journal.records(&self.flash).filter(|it| it.slot == slot) {
            if record.kind == Kind::Removal {
                least = None;
            } else if record.kind == Kind::Data
                && record.key > key
                && least.is_none_or(|least| record.key < least)
            {
                least = Some(record.key);
            }
        }
        least
    }

    /// What counts against an app's quota: each key and value, and 12 bytes with each pair.
    pub fn usage(&self, slot: Slot) -> u32 {
        self.journal.usage(&self.flash, slot)
    }

    /// The most that the journal holds, of all the apps' data and entries.
    pub fn data_capacity(&self) -> usize {
        (self.journal.pages() - 1) * self.flash.page_size()
    }

    pub fn crash(&self, slot: Slot) -> Option<&[u8]> {
        self.newest(Kind::Crash, slot, None).map(|record| record.value)
    }

    /// The same crash again writes nothing, so an app that keeps failing does not wear the flash.
    pub fn set_crash(&mut self, slot: Slot, crash: &[u8]) -> Result {
        if self.crash(slot) == Some(crash) {
            return Ok(());
        }
        self.write(Record::new(Kind::Crash, slot, &[], crash))
    }
}
