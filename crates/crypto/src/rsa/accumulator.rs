//! Arithmetic modulo an odd number, in time that depends only on that number's length.
//!
//! One operand is always the accumulator, which is in aligned limbs on the stack. The other is read from the
//! caller's bytes, and is as long as the modulus. With R as the first power of two that so many bytes cannot
//! hold, products are Montgomery's: each is divided by R. So numbers are multiplied by R on the way in.
//!
//! Lengths are multiples of 8 bytes, so R and every stored value are the same with limbs of either size.

use core::hint::black_box;

use crypto_bigint::{Limb, Word};

use super::LONGEST;
use crate::{Error, Result};

const MOST_LIMBS: usize = LONGEST / Limb::BITS as usize;

pub struct Accumulator {
    /// The lowest limb is first.
    modulus: [Limb; MOST_LIMBS],
    /// It is below the modulus.
    value: [Limb; MOST_LIMBS],
    length: usize,
    /// Times the modulus, it ends in a limb of all ones.
    reducer: Limb,
    /// How many times it has gone through a number, a word of 32 bits at a time.
    passes: u32,
}

/// The limb of a big-endian number that is `index` from the lowest.
pub fn limb(number: &[u8], index: usize) -> Limb {
    Limb(number.as_chunks().0.iter().nth_back(index).map_or(0, |bytes| Word::from_be_bytes(*bytes)))
}

fn limbs(number: &[u8]) -> impl Iterator<Item = Limb> {
    number.as_chunks().0.iter().rev().map(|bytes| Limb(Word::from_be_bytes(*bytes)))
}

/// All ones or all zeros, of which the optimiser cannot make a branch.
pub fn mask(condition: bool) -> Limb {
    Limb(Word::from(black_box(u8::from(condition))).wrapping_neg())
}

impl Accumulator {
    pub const EMPTY: Self = Self {
        modulus: [Limb::ZERO; MOST_LIMBS],
        value: [Limb::ZERO; MOST_LIMBS],
        length: 0,
        reducer: Limb::ZERO,
        passes: 0,
    };

    pub fn steps(&self) -> u32 {
        self.passes * self.words()
    }

    fn words(&self) -> u32 {
        self.length as u32 * Limb::BITS / 32
    }

    pub fn set_modulus(&mut self, modulus: &[u8]) -> Result<()> {
        self.length = modulus.len() / Limb::BYTES;
        self.modulus.iter_mut().zip(limbs(modulus)).for_each(|(place, limb)| *place = limb);
        let lowest = self.modulus[0].0;
        if lowest & 1 == 0 || self.highest_bit() == 0 {
            return Err(Error::Invalid);
        }
        // An odd number is its own inverse in three bits, and each of Newton's steps doubles that.
        let refine = |inverse: Word, _| {
            inverse.wrapping_mul(Word::wrapping_sub(2, lowest.wrapping_mul(inverse)))
        };
        self.reducer = Limb((0..5).fold(lowest, refine).wrapping_neg());
        Ok(())
    }

    fn highest_bit(&self) -> u32 {
        let limbs = self.modulus.iter().take(self.length).enumerate();
        limbs
            .rev()
            .find_map(|(index, limb)| Some(index as u32 * Limb::BITS + limb.0.checked_ilog2()?))
            .unwrap_or(0)
    }

    pub fn load(&mut self, number: &[u8]) {
        self.value.iter_mut().zip(limbs(number)).for_each(|(place, limb)| *place = limb);
    }

    pub fn store(&self, place: &mut [u8]) {
        self.store_if(place, Limb::MAX);
    }

    pub fn store_if(&self, place: &mut [u8], mask: Limb) {
        for (bytes, limb) in place.as_chunks_mut().0.iter_mut().rev().zip(&self.value) {
            *bytes = (limb.0 & mask.0 | Word::from_be_bytes(*bytes) & !mask.0).to_be_bytes();
        }
    }

    pub fn equals(&self, number: &[u8]) -> bool {
        limbs(number).zip(&self.value).fold(0, |difference, (a, b)| difference | a.0 ^ b.0) == 0
    }

    /// Makes it R, which stands for one.
    pub fn set_one(&mut self) {
        let highest = self.highest_bit();
        for (index, limb) in (0..).zip(&mut self.value) {
            *limb = Limb(Word::from(index == highest / Limb::BITS) << (highest % Limb::BITS));
        }
        (highest..32 * self.words()).for_each(|_| self.double());
    }

    /// Makes it R², whose product with any number stands for that number.
    fn set_converter(&mut self) {
        self.set_one();
        (0..self.words()).for_each(|_| self.double());
        (0..32_u32.ilog2()).for_each(|_| self.square());
    }

    /// Makes it stand for `number`, which may be above the modulus.
    pub fn enter(&mut self, number: &[u8]) {
        self.set_converter();
        self.multiply(number);
    }

    /// The same for a number of twice the length, with as much scratch.
    pub fn enter_wide(&mut self, number: &[u8], scratch: &mut [u8]) {
        let (high, low) = number.split_at(number.len() / 2);
        let (converter, shifted) = scratch.split_at_mut(scratch.len() / 2);
        self.set_converter();
        self.store(converter);
        self.multiply(high);
        self.multiply(converter);
        self.store(shifted);
        self.load(converter);
        self.multiply(low);
        self.add(shifted);
    }

    /// Makes it the number that it stands for.
    pub fn leave(&mut self) {
        self.multiply_by(&|_, index| Limb((index == 0).into()));
    }

    pub fn square(&mut self) {
        self.multiply_by(&|own, index| own.get(index).copied().unwrap_or_default());
    }

    pub fn multiply(&mut self, number: &[u8]) {
        self.multiply_by(&|_, index| limb(number, index));
    }

    /// `factor` gives the other operand's limbs by their index, and is shown the accumulator's.
    #[inline(never)]
    pub fn multiply_by(&mut self, factor: &dyn Fn(&[Limb], usize) -> Limb) {
        let length = self.length.clamp(1, MOST_LIMBS);
        let mut product = [Limb::ZERO; MOST_LIMBS];
        let (product, value, modulus) =
            (&mut product[..length], &self.value[..length], &self.modulus[..length]);
        let mut overflow = Limb::ZERO;
        for index in 0..length {
            // Add one row, and the multiple of the modulus that clears the lowest limb, which is then dropped.
            let row = factor(value, index);
            let (lowest, mut row_carry) = value[0].carrying_mul_add(row, product[0], Limb::ZERO);
            let multiple = lowest.wrapping_mul(self.reducer);
            let (_, mut carry) = modulus[0].carrying_mul_add(multiple, lowest, Limb::ZERO);
            for at in 1..length {
                let sum;
                (sum, row_carry) = value[at].carrying_mul_add(row, product[at], row_carry);
                (product[at - 1], carry) = modulus[at].carrying_mul_add(multiple, sum, carry);
            }
            (product[length - 1], overflow) = row_carry.carrying_add(carry, overflow);
        }
        self.value[..length].copy_from_slice(product);
        self.passes += self.words();
        self.reduce(overflow);
    }

    fn add(&mut self, number: &[u8]) {
        let mut carry = Limb::ZERO;
        for (limb, term) in self.value.iter_mut().zip(limbs(number)) {
            (*limb, carry) = limb.carrying_add(term, carry);
        }
        self.reduce(carry);
    }

    pub fn subtract(&mut self, number: &[u8]) {
        let mut borrow = Limb::ZERO;
        for (limb, term) in self.value.iter_mut().zip(limbs(number)) {
            (*limb, borrow) = limb.borrowing_sub(term, borrow);
        }
        self.add_modulus_if(mask(borrow.0 != 0));
    }

    fn double(&mut self) {
        let mut carry = Limb::ZERO;
        for limb in self.value.iter_mut().take(self.length) {
            (*limb, carry) = limb.carrying_add(*limb, carry);
        }
        self.reduce(carry);
    }

    /// From below twice the modulus, where `overflow` is the bit above the highest limb.
    fn reduce(&mut self, overflow: Limb) {
        let mut borrow = Limb::ZERO;
        for (limb, term) in self.value.iter_mut().zip(&self.modulus).take(self.length) {
            (*limb, borrow) = limb.borrowing_sub(*term, borrow);
        }
        self.add_modulus_if(mask(borrow.0 & 1 > overflow.0));
    }

    fn add_modulus_if(&mut self, mask: Limb) {
        let mut carry = Limb::ZERO;
        for (limb, term) in self.value.iter_mut().zip(&self.modulus).take(self.length) {
            (*limb, carry) = limb.carrying_add(*term & mask, carry);
        }
        self.passes += 1;
    }
}
