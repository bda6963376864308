//! Registered names: one at most for a process, and each app has its own.

use bytemuck::{Pod, Zeroable};
use mote_heap::{Error, Stop};

use crate::chunks::{Owner, Role, Table};
use crate::{App, Checked, Index, Kernel, Result};

/// The table is sorted by app and then by name. The text is in a chunk of the process's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    app: u32,
    process: Index,
}

fn name(process: Index) -> Owner {
    Owner::of(process, Role::Name)
}

impl Kernel<'_> {
    /// In bytes of UTF-8.
    pub const LONGEST_NAME: usize = 192;

    pub fn whereis(&mut self, app: App, name: &str) -> Result<Option<Index>> {
        Ok(self.search(app, name)?.1)
    }

    pub fn name_of(&mut self, process: Index) -> Checked<Option<&str>> {
        let has_name = !self.contents(name(process))?.is_empty();
        Ok(Some(self.text(name(process))?).filter(|_| has_name))
    }

    /// Says whether the name was free, or already the process's. Any earlier name is given up.
    pub fn register(&mut self, process: Index, text: &str) -> Result<bool> {
        let app = self.app(process)?;
        if let Some(holder) = self.whereis(app, text)? {
            return Ok(holder == process);
        }
        self.unregister(process)?;
        let (place, _) = self.search(app, text)?;
        let entry = Entry { app: app.0.into(), process };
        self.set_text(name(process), text)?;
        if let Err(error) = self.push(Table::Names, entry) {
            return self.set_size(name(process), 0).and(Err(error));
        }
        let later = self.table(Table::Names)?.get_mut(place..).ok_or(Error::Fault)?;
        later.iter_mut().fold(entry, |carried, place| core::mem::replace(place, carried));
        let moved = later.len();
        self.charge(moved);
        Ok(true)
    }

    pub fn unregister(&mut self, process: Index) -> Result<()> {
        if self.contents(name(process))?.is_empty() {
            return Ok(());
        }
        let entries = self.table::<Entry>(Table::Names)?;
        let (length, last) = (entries.len(), *entries.last().ok_or(Error::Fault)?);
        entries.iter_mut().rev().try_fold(last, |carried, place| {
            Some(core::mem::replace(place, carried)).filter(|it| it.process != process)
        });
        self.charge(length);
        self.truncate::<Entry>(Table::Names, length - 1)?;
        self.set_size(name(process), 0)
    }

    /// Where the name is or would go, and who has it.
    fn search(&mut self, app: App, text: &str) -> Checked<(usize, Option<Index>)> {
        let (mut low, mut high) = (0, self.table::<Entry>(Table::Names)?.len());
        while low < high {
            let middle = low.midpoint(high);
            let entry = *self.table::<Entry>(Table::Names)?.get(middle).ok_or(Stop)?;
            match (entry.app, self.text(name(entry.process))?).cmp(&(app.0.into(), text)) {
                core::cmp::Ordering::Less => low = middle + 1,
                core::cmp::Ordering::Greater => high = middle,
                core::cmp::Ordering::Equal => return Ok((middle, Some(entry.process))),
            }
        }
        Ok((low, None))
    }
}
