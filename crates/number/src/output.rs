//! Writes what fits, and counts everything.

pub struct Output<'a> {
    room: &'a mut [u8],
    /// How many bytes there would be with room for all.
    pub length: usize,
}

impl<'a> Output<'a> {
    pub fn new(room: &'a mut [u8]) -> Self {
        Self { room, length: 0 }
    }

    #[cfg_attr(not(feature = "fast"), inline(never))]
    pub fn push(&mut self, byte: u8) {
        if let Some(place) = self.room.get_mut(self.length) {
            *place = byte;
        }
        self.length += 1;
    }

    #[inline(never)]
    pub fn extend(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.push(byte));
    }

    /// Writes `value` in decimal, and nothing for zero. Unlike the rest, this needs room for all of it.
    #[inline(never)]
    pub fn integer(&mut self, mut value: u64) {
        let start = self.length;
        // A chip divides only 32 bits in hardware.
        while value > u64::from(u32::MAX) {
            self.push(b'0' + (value % 10) as u8);
            value /= 10;
        }
        let mut value = value as u32;
        while value > 0 {
            self.push(b'0' + (value % 10) as u8);
            value /= 10;
        }
        let mut digits = self.room.get_mut(start..self.length).unwrap_or_default();
        while let [first, middle @ .., last] = digits {
            core::mem::swap(first, last);
            digits = middle;
        }
    }

    pub fn written(&mut self) -> &mut [u8] {
        let length = self.length.min(self.room.len());
        &mut self.room[..length]
    }
}
