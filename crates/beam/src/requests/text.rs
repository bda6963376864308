//! Text on its way between a block and the kernel or the console.

use mote_heap::Word;
use mote_isa::beam::atom;
use mote_kernel::{Console, Stream};

use crate::process::Process;
use crate::stop::{OrStop, Result, Stop};
use crate::terms::{Terms, index, read_bits};

/// The most bytes that are written at once.
const PIECE: usize = 96;

impl Terms<'_> {
    /// Copies as much of a binary from a byte on as fits, and says whether that was the rest of it.
    pub(super) fn copy_bytes<'b>(
        &self,
        binary: Word,
        start: usize,
        buffer: &'b mut [u8],
    ) -> Option<(&'b [u8], bool)> {
        let bits = self.binary(binary)?;
        let (contents, rest) = (self.contents(bits.binary)?, (bits.len() / 8).checked_sub(start)?);
        let length = rest.min(buffer.len());
        let copy = buffer.get_mut(..length)?;
        for (byte, place) in copy.iter_mut().zip(start..) {
            *byte = read_bits(contents, bits.start + 8 * place, 8) as u8;
        }
        Some((copy, length == rest))
    }
}

/// As much of the start of some bytes as is UTF-8.
pub(super) fn valid_start(bytes: &[u8]) -> &str {
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

impl Process<'_, '_> {
    pub(super) fn write(&mut self, start: Word, is_error: Word) -> Result {
        if self.kernel.console(self.index) == Console::Busy {
            return Err(Stop::Paused);
        }
        let (start, buffer) = (index(start).or_badarg()?, &mut [0; PIECE]);
        let (length, is_rest) = self.read(|machine, [binary, ..]| {
            let (bytes, is_rest) = machine.terms.copy_bytes(binary, start, buffer).or_badarg()?;
            Ok((bytes.len(), is_rest))
        })?;
        let (text, taken) = match valid_start(buffer.get(..length).or_fault()?) {
            "" if length > 0 => ("\u{fffd}", 1),
            text => (text, text.len()),
        };
        self.board
            .write(if is_error == atom::TRUE { Stream::Errors } else { Stream::Output }, text);
        let is_done = is_rest && taken == length;
        self.kernel.set_console(self.index, if is_done { Console::Free } else { Console::Held })?;
        self.kernel.charge(4 * taken);
        Ok(Word::count(start + taken))
    }
}
