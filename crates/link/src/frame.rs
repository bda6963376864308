//! Frames: a message and its CRC-32, delimited and escaped as in SLIP (RFC 1055).

use mote_package::CHECKSUM;

const END: u8 = 0xc0;
const ESCAPE: u8 = 0xdb;
const ESCAPED_END: u8 = 0xdc;
const ESCAPED_ESCAPE: u8 = 0xdd;

pub const CHECKSUM_SIZE: usize = 4;

/// What follows a message in its frame.
pub fn checksum(message: &[u8]) -> [u8; CHECKSUM_SIZE] {
    CHECKSUM.checksum(message).to_le_bytes()
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Decoder {
    length: usize,
    is_escaped: bool,
}

impl Decoder {
    pub const NEW: Decoder = Decoder { length: 0, is_escaped: false };

    /// Takes a byte. If that ends a sound frame, this gives its length in `buffer`, with its checksum.
    pub fn push(&mut self, buffer: &mut [u8], byte: u8) -> Option<usize> {
        let byte = match (core::mem::take(&mut self.is_escaped), byte) {
            (_, END) => {
                let frame = buffer.get(..core::mem::take(&mut self.length))?;
                let (message, sum) = frame.split_last_chunk()?;
                return (*sum == checksum(message)).then_some(frame.len());
            }
            (false, ESCAPE) => {
                self.is_escaped = true;
                return None;
            }
            (true, ESCAPED_END) => END,
            (true, ESCAPED_ESCAPE) => ESCAPE,
            (_, byte) => byte,
        };
        if let Some(place) = buffer.get_mut(self.length) {
            *place = byte;
        }
        self.length = self.length.saturating_add(1);
        None
    }
}

/// A frame starts with a delimiter too, which parts it from any noise before it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Encoder {
    /// One more than the place in the frame of the next byte.
    place: usize,
    is_escaped: bool,
}

impl Encoder {
    pub const NEW: Encoder = Encoder { place: 0, is_escaped: false };

    /// The next byte to send, of a frame that has its checksum.
    pub fn next(&mut self, frame: &[u8]) -> Option<u8> {
        let byte = match (frame.get(self.place.wrapping_sub(1)), self.is_escaped) {
            _ if self.place > frame.len() + 1 => return None,
            (None, _) => END,
            (Some(&(END | ESCAPE)), false) => {
                self.is_escaped = true;
                return Some(ESCAPE);
            }
            (Some(&END), true) => ESCAPED_END,
            (Some(&ESCAPE), true) => ESCAPED_ESCAPE,
            (Some(&byte), _) => byte,
        };
        *self = Encoder { place: self.place + 1, is_escaped: false };
        Some(byte)
    }
}
