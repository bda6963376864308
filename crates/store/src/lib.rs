//! Packages and their data in NOR flash.
//!
//! The first pages are a *journal* of small records, and the rest hold packages, each on whole pages
//! in a row. Every change takes effect by one record, so a power cut leaves it made or not made.
//! The last pages may be reserved for a [`memory`].
//!
//! No call erases more than one page. One that has more to do gives [`Error::Busy`], and is repeated
//! with the same arguments. Others may come between.

#![no_std]
#![forbid(unsafe_code)]

mod apps;
mod data;
mod emulated;
mod flash;
mod journal;
pub mod memory;
mod page_header;
mod record;
mod reserved;
mod space;
mod staging;
#[cfg(feature = "testing")]
pub mod testing;

pub use apps::{Entry, Slot};
pub use embedded_storage::nor_flash;
pub use emulated::Emulated;
pub use flash::Flash;

use self::journal::{Journal, NO_FENCE};
use self::record::{Kind, Record};
use self::staging::Staging;

/// The longest name of an app, and the longest key of its data, in bytes.
pub const LONGEST_NAME: usize = 64;

pub type Result<T = ()> = core::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("there is more to do")]
    Busy,
    #[error("the flash is full")]
    Full,
    #[error("it is too large for this flash")]
    TooLarge,
    #[error("the app's storage quota is used up")]
    OverQuota,
    #[error("no package is being received, or it is not of the length that was given")]
    OutOfTurn,
    #[error("the flash failed")]
    Flash,
    #[error("the flash is too small, or holds a store of another format, shape or number of apps")]
    Incompatible,
    #[error("the group of writes has failed, or is not yet wholly aborted")]
    Doomed,
}

#[derive(Debug)]
pub struct Store<'a, F> {
    flash: F,
    journal: Journal,
    /// The newest record of each app's entry.
    entries: &'a mut [Entry],
    /// Where the search for free pages starts. It goes round, which spreads the wear.
    cursor: usize,
    staging: Staging,
    /// Whether the next page of a package that is moving has been copied, but not yet noted.
    has_copied: bool,
}

impl<'a, F: Flash> Store<'a, F> {
    /// Reads the flash, and writes nothing. `entries` has a place for each app that it may hold.
    ///
    /// Flash that holds no store is an empty one, whatever its bytes. Its journal gets `journal_pages`,
    /// from 2 to 255, of which one is always spare. A store that exists keeps the number that it has.
    pub fn mount(flash: F, journal_pages: u8, entries: &'a mut [Entry]) -> Result<Self> {
        Self::mount_sharing(flash, journal_pages, 0, entries)
    }

    /// Also keeps packages off the last `reserved_pages`. Pages that a store has once reserved stay so,
    /// whatever later firmware asks for. It may reserve more, if no package lies there.
    pub fn mount_sharing(
        flash: F,
        journal_pages: u8,
        reserved_pages: usize,
        entries: &'a mut [Entry],
    ) -> Result<Self> {
        let fence = match reserved_pages {
            0 => NO_FENCE,
            pages => flash::page_count(&flash).saturating_sub(pages) as u16,
        };
        let journal = Journal::mount(&flash, journal_pages, fence)?;
        let (cursor, staging) = (journal.pages(), Staging::default());
        let mut store = Store { flash, journal, entries, cursor, staging, has_copied: false };
        store.read_entries().map(|()| store)
    }

    pub fn flash(&self) -> &F {
        &self.flash
    }

    /// A number that this store has never given, whatever resets have come between.
    pub fn fresh_number(&mut self) -> Result<u64> {
        match self.write(Record::new(Kind::Removal, Slot::NONE, &[], &[])) {
            // To find itself full, the journal has turned its pages, and so has moved on anyway.
            Ok(()) | Err(Error::Full) => Ok(self.journal.position()),
            Err(error) => Err(error),
        }
    }

    fn write(&mut self, record: Record) -> Result {
        let usage = if record.kind == Kind::Removal { 0 } else { self.usage(record.slot) };
        self.journal.write(&mut self.flash, Record { usage, ..record })
    }
}
