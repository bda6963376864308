//! A modular power, two bits of the exponent at a call.

use crypto_bigint::Limb;

use super::accumulator::{Accumulator, limb, mask};

const DIGITS_PER_BYTE: usize = 4;

/// All its numbers have the length of the accumulator's modulus.
pub struct Power<'a> {
    pub total: &'a mut [u8],
    /// The base's cube and square, and the base.
    pub table: &'a mut [u8],
}

impl Power<'_> {
    /// Two numbers' room, and a third, that are free while no power is under way.
    pub fn scratch(&mut self) -> (&mut [u8], &mut [u8]) {
        self.table.split_at_mut(2 * self.total.len())
    }

    /// The base is what the accumulator stands for.
    pub fn start(&mut self, accumulator: &mut Accumulator) {
        let (higher, base) = self.scratch();
        let (cube, square) = higher.split_at_mut(base.len());
        accumulator.store(base);
        accumulator.square();
        accumulator.store(square);
        accumulator.multiply(base);
        accumulator.store(cube);
        accumulator.set_one();
        accumulator.store(self.total);
    }

    /// Takes the exponent's next digit, with the same reads and writes whatever it is. When none is left this
    /// gives true, and the accumulator stands for the power.
    pub fn step(
        &mut self,
        accumulator: &mut Accumulator,
        exponent: &[u8],
        position: &mut u16,
    ) -> bool {
        accumulator.load(self.total);
        let Some(digit) = digit(exponent, (*position).into()) else { return true };
        *position += 1;
        accumulator.square();
        accumulator.square();
        accumulator.store(self.total);
        let (higher, base) = self.scratch();
        let (cube, square) = higher.split_at(base.len());
        let entries =
            [(&*base, mask(digit == 1)), (square, mask(digit == 2)), (cube, mask(digit == 3))];
        accumulator.multiply_by(&|_, index| {
            entries
                .iter()
                .fold(Limb::ZERO, |chosen, &(entry, mask)| chosen | limb(entry, index) & mask)
        });
        accumulator.store_if(self.total, mask(digit != 0));
        false
    }
}

/// The position at which a public exponent may start.
pub fn first_digit(exponent: &[u8]) -> u16 {
    (0..).take_while(|&position| digit(exponent, position) == Some(0)).count() as u16
}

fn digit(exponent: &[u8], position: usize) -> Option<u8> {
    Some(exponent.get(position / DIGITS_PER_BYTE)? >> (6 - 2 * (position % DIGITS_PER_BYTE)) & 3)
}
