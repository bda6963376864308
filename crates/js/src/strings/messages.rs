//! The library's messages, which are abbreviated in ROM and spelled out in the heap as they are loaded.
//!
//! A message's key is a place in the pool's text: of its length, and then its bytes. A byte past ASCII
//! stands for one of the pairs of bytes that end the text, and those may stand for pairs in turn.

use mote_package::Key;

use super::Str;
use crate::machine::{Machine, OrFault, Result};
use crate::program::UnitId;
use crate::value::boxed;

/// The library's keys from here on are messages. Only packed code has any.
pub const FIRST_MESSAGE: Key = Key(0x8000);
pub const PAIRS: usize = 128;

impl Machine<'_> {
    pub(super) fn spell_out(&mut self, key: Key) -> Result<Str> {
        let text = self.program.unit(UnitId::LIBRARY).strings.table.text;
        let (text, pairs) = text.split_last_chunk::<{ 2 * PAIRS }>().or_fault()?;
        let mut bytes = text.iter().skip((key.0 - FIRST_MESSAGE.0).into()).copied();
        let length = bytes.next().or_fault()?.into();
        let buffer = self.new_text_buffer(length, false)?;
        // The bytes that are yet to be spelled out, with the next lowest.
        let mut pending = 0_u64;
        for letter in self.heap.bytes_mut(buffer)?.iter_mut().take(length) {
            if pending == 0 {
                pending = bytes.next().or_fault()?.into();
            }
            while let Some(&pair) = pairs.as_chunks().0.get(usize::from(pending as u8 ^ 0x80)) {
                pending = pending >> 8 << 16 | u64::from(u16::from_le_bytes(pair));
            }
            (*letter, pending) = (pending as u8, pending >> 8);
        }
        Ok(Str(boxed(buffer)))
    }
}
