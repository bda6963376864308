//! Which apps there are, and where their packages lie.

use bytemuck::{Pod, Zeroable};

use crate::record::{Kind, Record};
use crate::space::Extent;
use crate::{Error, Flash, LONGEST_NAME, Result, Store};

/// An app's place in the store, which it keeps until it is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Slot(pub u8);

impl Slot {
    pub(crate) const NONE: Slot = Slot(u8::MAX);
}

/// What the store knows of one app. It is all zeros where there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    pub(crate) current: Extent,
    pub(crate) previous: Extent,
    is_stopped: u32,
}

impl Entry {
    pub fn exists(&self) -> bool {
        self.current.length != 0
    }

    pub fn has_previous(&self) -> bool {
        self.previous.length != 0
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped != 0
    }

    /// The length of its package.
    pub fn length(&self) -> u32 {
        self.current.length
    }
}

fn is_name(bytes: &[u8]) -> bool {
    (1..=LONGEST_NAME).contains(&bytes.len())
}

impl<F: Flash> Store<'_, F> {
    pub(crate) fn read_entries(&mut self) -> Result {
        self.entries.fill(Entry::default());
        // A bit for each app that is beyond `entries`.
        let mut beyond = 0_u32;
        for record @ Record { kind, slot, key, value, .. } in self.journal.records(&self.flash) {
            // One that has decayed still cancels the earlier ones, whose pages may be another's by now.
            let entry = match (kind, bytemuck::try_pod_read_unaligned::<Entry>(value)) {
                (Kind::Entry, Ok(entry)) if is_name(key) && record.is_sound() => entry,
                (Kind::Entry | Kind::Removal, _) if slot != Slot::NONE => Entry::default(),
                _ => continue,
            };
            self.cursor = if entry.exists() { entry.current.end(&self.flash) } else { self.cursor };
            let bit = 1_u32.wrapping_shl(slot.0.into());
            match self.entries.get_mut(usize::from(slot.0)) {
                Some(place) => *place = entry,
                None => beyond = if entry.exists() { beyond | bit } else { beyond & !bit },
            }
        }
        (beyond == 0 && self.extents().all(|it| self.has_own_pages(it)))
            .then_some(())
            .ok_or(Error::Incompatible)
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<F> {
        (0..self.entries.len() as u8).map(Slot)
    }

    pub fn entry(&self, slot: Slot) -> Entry {
        self.entries.get(usize::from(slot.0)).copied().unwrap_or_default()
    }

    /// It is empty where there is no app.
    pub fn name(&self, slot: Slot) -> &[u8] {
        self.newest(Kind::Entry, slot, None).map_or(&[], |record| record.key)
    }

    pub fn find(&self, name: &[u8]) -> Option<Slot> {
        self.slots().find(|&slot| self.entry(slot).exists() && self.name(slot) == name)
    }

    /// There is none while it is in two parts, in the middle of a [move](Self::tidy).
    pub fn package(&self, slot: Slot) -> Option<&[u8]> {
        self.bytes_of(self.entry(slot).current)
    }

    /// The package that the last update replaced.
    pub fn previous_package(&self, slot: Slot) -> Option<&[u8]> {
        self.bytes_of(self.entry(slot).previous)
    }

    /// Makes the [staged](Self::staged) package an app's, which is then not stopped. The one that it
    /// had becomes its previous one, unless `keeps_previous` and it has one of those already.
    pub fn commit(&mut self, slot: Slot, name: &[u8], keeps_previous: bool) -> Result {
        self.staged().ok_or(Error::OutOfTurn)?;
        let (old, current) = (self.entry(slot), self.staging.extent);
        // What an app left when its entry decayed is not the next one's to read.
        if !old.exists() && self.key_after(slot, &[]).is_some() {
            self.remove(slot)?;
        }
        let previous =
            if keeps_previous && old.has_previous() { old.previous } else { old.current };
        self.write_entry(slot, name, Entry { current, previous, is_stopped: 0 })?;
        self.abandon();
        Ok(())
    }

    pub fn set_stopped(&mut self, slot: Slot, is_stopped: bool) -> Result {
        self.update(slot, Entry { is_stopped: is_stopped.into(), ..self.entry(slot) })
    }

    /// Puts the previous package in place of the current one. The app's data stays as it is.
    pub fn go_back(&mut self, slot: Slot) -> Result {
        let entry = Some(self.entry(slot)).filter(Entry::has_previous).ok_or(Error::OutOfTurn)?;
        self.update(slot, Entry { current: entry.previous, previous: Extent::default(), ..entry })
    }

    pub fn drop_previous(&mut self, slot: Slot) -> Result {
        self.update(slot, Entry { previous: Extent::default(), ..self.entry(slot) })
    }

    /// Removes an app with its data. It works however full the flash is.
    pub fn remove(&mut self, slot: Slot) -> Result {
        self.write(Record::new(Kind::Removal, slot, &[], &[]))?;
        self.note(slot, Entry::default());
        Ok(())
    }

    pub(crate) fn update(&mut self, slot: Slot, entry: Entry) -> Result {
        let (name, buffer) = (self.name(slot), &mut [0; LONGEST_NAME]);
        buffer.iter_mut().zip(name).for_each(|(place, byte)| *place = *byte);
        match buffer.get(..name.len()) {
            Some(name) if entry != self.entry(slot) => self.write_entry(slot, name, entry),
            _ => Ok(()),
        }
    }

    fn write_entry(&mut self, slot: Slot, name: &[u8], entry: Entry) -> Result {
        if !is_name(name) || usize::from(slot.0) >= self.entries.len() {
            return Err(Error::TooLarge);
        }
        self.write(Record::new(Kind::Entry, slot, name, bytemuck::bytes_of(&entry)))?;
        self.note(slot, entry);
        Ok(())
    }

    fn note(&mut self, slot: Slot, entry: Entry) {
        self.has_copied = false;
        if let Some(place) = self.entries.get_mut(usize::from(slot.0)) {
            *place = entry;
        }
    }
}
