//! The latest output of the apps, in a ring. [`mote_link::log`] describes its bytes.

use mote_link::log::{PACKAGE, Source, TEXT};

use super::Slot;

/// A reader that has been quiet for this long is no longer waited for.
const PATIENCE_MICROS: u64 = 500_000;

pub struct Log<'a> {
    /// Its length is a power of two.
    ring: &'a mut [u8],
    /// Positions count the bytes since the reset, modulo 2^32.
    pub end: u32,
    pub kept: u32,
    /// Whose line is unfinished.
    open: Option<(Slot, Source)>,
    /// How far a reader has got, and when it said so.
    reader: Option<(u32, u64)>,
    /// A bit for each slot whose app must wait for the reader to catch up.
    held: u16,
}

impl<'a> Log<'a> {
    pub fn new(ring: &'a mut [u8]) -> Self {
        Log { ring, end: 0, kept: 0, open: None, reader: None, held: 0 }
    }

    /// `writer` gives the app's name and its package's checksum.
    pub fn write<'n>(
        &mut self,
        slot: Slot,
        source: Source,
        text: &str,
        writer: &dyn Fn() -> (&'n str, u32),
    ) {
        for byte in text.bytes() {
            if self.open != Some((slot, source)) {
                let (name, checksum) = writer();
                self.mark(source, name.as_bytes(), checksum);
            }
            self.push(byte);
            self.open = (byte != b'\n').then_some((slot, source));
        }
        self.held |= u16::from(self.is_congested()).wrapping_shl(slot.0.into());
    }

    /// A line from the manager about an app.
    pub fn tell(&mut self, name: &[u8], text: &[&str]) {
        self.mark(Source::Manager, name, 0);
        for byte in text.iter().flat_map(|part| part.bytes()) {
            self.push(if byte == b'\n' { b' ' } else { byte });
        }
        self.push(b'\n');
        self.open = None;
    }

    fn mark(&mut self, source: Source, name: &[u8], checksum: u32) {
        self.push(source as u8);
        name.iter().for_each(|&byte| self.push(byte));
        if source == Source::Errors {
            self.push(PACKAGE);
            (0..5).for_each(|place| self.push((checksum >> (7 * place)) as u8 & 0x7f));
        }
        self.push(TEXT);
    }

    fn push(&mut self, byte: u8) {
        let size = self.ring.len();
        if let Some(place) = self.ring.get_mut(self.end as usize & size.wrapping_sub(1)) {
            *place = byte;
        }
        (self.end, self.kept) = (self.end.wrapping_add(1), (self.kept + 1).min(size as u32));
    }

    /// Some of the bytes from `position` on, or from the oldest that is kept, and where they start.
    pub fn read(&mut self, position: u32, now: u64) -> (u32, &[u8]) {
        let unread = self.end.wrapping_sub(position).min(self.kept);
        let start = self.end.wrapping_sub(unread);
        self.reader = Some((start, now));
        let rest =
            self.ring.get(start as usize & self.ring.len().wrapping_sub(1)..).unwrap_or_default();
        (start, &rest[..rest.len().min(unread as usize)])
    }

    fn is_congested(&self) -> bool {
        self.reader
            .is_some_and(|(read, _)| self.end.wrapping_sub(read) as usize > self.ring.len() / 4)
    }

    pub fn reconsider(&mut self, now: u64) {
        self.reader.take_if(|(_, when)| now.wrapping_sub(*when) > PATIENCE_MICROS);
        if !self.is_congested() {
            self.held = 0;
        }
    }

    pub fn holds(&self, slot: Slot) -> bool {
        self.held.wrapping_shr(slot.0.into()) & 1 != 0
    }
}
