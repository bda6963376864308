//! What processes ask of the device's store, which the firmware answers between slices.
//!
//! A process has one chunk for this. It holds the request until that is answered, and then the
//! answer until that is taken.
//!
//! ```text
//! | length, stage | operation, key's length, key, value |
//! ```

use mote_heap::{Address, Error};

use crate::chunks::{Head, Owner, Role};
use crate::{App, Index, Kernel, Result};

/// Keys are 1 to 64 bytes of UTF-8, and values are plain data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataRequest<'a> {
    /// Answer with the value, if there is one.
    Get {
        key: &'a [u8],
    },
    Set {
        key: &'a [u8],
        value: &'a [u8],
    },
    Remove {
        key: &'a [u8],
    },
    /// Answer with the least key that is greater than this one, which is empty at first. It may
    /// be one that has been removed.
    KeyAfter {
        key: &'a [u8],
    },
}

// The operations.
const GET: u8 = 0;
const SET: u8 = 1;
const REMOVE: u8 = 2;
const KEY_AFTER: u8 = 3;

const LONGEST_KEY: u8 = 64;

impl<'a> DataRequest<'a> {
    /// Whether the firmware may be shown these bytes, for an engine whose library is not trusted.
    pub fn is_well_formed(bytes: &[u8]) -> bool {
        let &[operation, length, ref rest @ ..] = bytes else { return false };
        let is_text = rest.get(..length.into()).is_some_and(|key| str::from_utf8(key).is_ok());
        let shortest = u8::from(operation != KEY_AFTER);
        is_text && operation <= KEY_AFTER && (shortest..=LONGEST_KEY).contains(&length)
    }

    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let &[operation, length, ref rest @ ..] = bytes else { return None };
        let (key, value) = rest.split_at_checked(length.into())?;
        Some(match operation {
            GET => DataRequest::Get { key },
            SET => DataRequest::Set { key, value },
            REMOVE => DataRequest::Remove { key },
            _ => DataRequest::KeyAfter { key },
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DataError {
    /// The app's storage quota is used up.
    OverQuota,
    /// The value is too large for this device.
    TooLarge,
    /// The device's flash is full.
    Full,
    /// The flash failed.
    Failed,
}

/// How far a request has got. The first four are the [`DataError`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage(pub u32);

impl Stage {
    pub const NO_MEMORY: Stage = Stage(4);
    pub const NO_STORE: Stage = Stage(5);
    /// It was answered with no bytes.
    pub const DONE: Stage = Stage(6);
    pub const FOUND: Stage = Stage(7);
    const ASKED: Stage = Stage(8);
    /// The firmware has seen it, so the next answer is for it.
    const SHOWN: Stage = Stage(9);

    pub fn is_pending(self) -> bool {
        self.0 >= Stage::ASKED.0
    }
}

fn request(process: Index) -> Owner {
    Owner::of(process, Role::Request)
}

impl Kernel<'_> {
    /// Whether any process is waiting for the firmware's answer.
    #[inline]
    pub fn has_requests(&self) -> bool {
        self.state.requests > 0
    }

    /// How far a process's request has got, and the length of its bytes. If it has none, this
    /// starts one of `length` bytes, which the engine must then [fill](Self::copy_request).
    pub fn ask(&mut self, process: Index, length: usize) -> Result<Option<(Stage, usize)>> {
        if let Some(head) = self.head(request(process))? {
            return Ok(Some((Stage(head.note), head.length as usize)));
        } else if !self.has_store {
            return Ok(Some((Stage::NO_STORE, 0)));
        } else if self.set_request(process, Stage::ASKED, length).is_err() {
            return Ok(Some((Stage::NO_MEMORY, 0)));
        }
        self.state.requests += 1;
        Ok(None)
    }

    /// Copies a request from the process's block, or else an answer to it.
    pub fn copy_request(&mut self, process: Index, at: Address) -> Result<()> {
        let (stage, length) = self.progress(process).ok_or(Error::Fault)?;
        let words = length.div_ceil(4);
        let block = self.words_in_block(process, at, words)?.start;
        let chunk = 2 * (self.chunk(request(process))?.start() + 1);
        let (from, to) = if stage.is_pending() { (block, chunk) } else { (chunk, block) };
        Ok(self.move_words(from..from + words, to)?)
    }

    /// Forgets a process's request, or its answer.
    pub fn drop_request(&mut self, process: Index) -> Result<()> {
        self.state.requests -= u32::from(self.has_requests() && self.is_asking(process));
        self.set_size(request(process), 0)
    }

    /// It gives the same one until that is answered. The processes take turns.
    pub fn data_request(&mut self) -> Option<(App, DataRequest<'_>)> {
        let count = self.record_count().ok().filter(|_| self.has_requests())?;
        for _ in 0..count {
            if self.is_asking(self.state.asker) {
                break;
            }
            self.state.asker =
                Index(if self.state.asker.0 < count { self.state.asker.0 } else { 0 } + 1);
        }
        let app = self.app(self.state.asker).ok()?;
        let (head, bytes) = self.request_parts(self.state.asker)?;
        head.note = Stage::SHOWN.0;
        Some((app, DataRequest::parse(bytes)?))
    }

    /// It does nothing if the process that asked has ended.
    pub fn answer(&mut self, answer: core::result::Result<Option<&[u8]>, DataError>) -> Result<()> {
        let process = self.state.asker;
        let Some((Stage::SHOWN, _)) = self.progress(process) else { return Ok(()) };
        self.state.requests -= 1;
        self.state.asker.0 += 1;
        let (stage, bytes) = match answer {
            Ok(Some(bytes)) => (Stage::FOUND, bytes),
            Ok(None) => (Stage::DONE, &[][..]),
            Err(error) => (Stage(error as u32), &[][..]),
        };
        match self.set_request(process, stage, bytes.len()) {
            Ok(room) => room.iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = *byte),
            Err(_) => _ = self.set_request(process, Stage::NO_MEMORY, 0)?,
        }
        self.notify(process)
    }

    fn is_asking(&mut self, process: Index) -> bool {
        self.progress(process).is_some_and(|(stage, _)| stage.is_pending())
    }

    fn progress(&mut self, process: Index) -> Option<(Stage, usize)> {
        self.request_parts(process).map(|(head, bytes)| (Stage(head.note), bytes.len()))
    }

    /// Blocks may collect.
    fn set_request(&mut self, process: Index, stage: Stage, length: usize) -> Result<&mut [u8]> {
        self.demand(request(process), 1 + length.div_ceil(8))?;
        let head = self.head(request(process))?.ok_or(Error::Fault)?;
        *head = Head { length: length as u32, note: stage.0 };
        self.request_parts(process).map(|(_, bytes)| bytes).ok_or(Error::Fault)
    }

    fn request_parts(&mut self, process: Index) -> Option<(&mut Head, &mut [u8])> {
        let (head, rest) = self.contents(request(process)).ok()?.split_first_mut()?;
        let head: &mut Head = bytemuck::must_cast_mut(head);
        let bytes = bytemuck::must_cast_slice_mut(rest).get_mut(..head.length as usize)?;
        Some((head, bytes))
    }
}
