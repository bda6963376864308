//! Integers of any size, and floats.

use core::cmp::Ordering;
use core::ops::Range;

use mote_heap::{Address, Header, Layout, Word};
use mote_isa::beam::term::{BOXED, MOST_INTEGER_BITS};
use mote_number::integer;

use super::{Stored, Terms};
use crate::stop::{BADARITH, OrStop, Result, SYSTEM_LIMIT};

/// An integer with more limbs than this is beyond every float.
const FLOAT_LIMBS: usize = 33;

#[derive(Clone, Copy, Debug)]
pub enum Number<'a> {
    Small(i32),
    Large(&'a [Stored]),
    Float(f64),
}

impl Number<'_> {
    pub fn is_integer(self) -> bool {
        !matches!(self, Number::Float(_))
    }

    /// An integer's limb at any index, however far past the end.
    pub fn limb(self, index: usize) -> u32 {
        let (limb, top) = match self {
            Number::Small(value) => ((index == 0).then_some(value as u32), value as u32),
            Number::Large(limbs) => {
                (limbs.get(index).map(|it| it.word().0), limbs.last().map_or(0, |it| it.word().0))
            }
            Number::Float(_) => (None, 0),
        };
        limb.unwrap_or((top as i32 >> 31) as u32)
    }

    pub fn limb_count(self) -> usize {
        if let Number::Large(limbs) = self { limbs.len() } else { 1 }
    }

    pub fn is_negative(self) -> bool {
        if let Number::Float(value) = self { value < 0.0 } else { self.limb(usize::MAX) != 0 }
    }

    /// The low 64 bits of an integer.
    #[inline]
    pub fn wrapped(self) -> i64 {
        match self {
            Number::Small(value) => value.into(),
            _ => (u64::from(self.limb(1)) << 32 | u64::from(self.limb(0))) as i64,
        }
    }

    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        (self.is_integer() && self.limb_count() <= 2).then(|| self.wrapped())
    }

    /// The nearest float, which may be infinite.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            Number::Small(value) => value.into(),
            Number::Float(value) => value,
            Number::Large(_) => self.with_few_limbs(integer::to_f64),
        }
    }

    /// An integer that is beyond every float is given as another that is.
    #[inline(never)]
    fn with_few_limbs<T>(self, work: impl FnOnce(&[u32]) -> T) -> T {
        let mut limbs: [u32; FLOAT_LIMBS + 1] = core::array::from_fn(|index| self.limb(index));
        if self.limb_count() > FLOAT_LIMBS {
            limbs[FLOAT_LIMBS] = if self.is_negative() { 1 << 31 } else { 1 };
        }
        work(&limbs)
    }

    /// By value. If it `is_strict`, every integer comes before every float, and -0.0 before 0.0.
    pub fn compare(self, other: Number, is_strict: bool) -> Ordering {
        match (self, other) {
            (Number::Float(left), Number::Float(right)) if is_strict => left.total_cmp(&right),
            (Number::Float(_), _) if is_strict => Ordering::Greater,
            (_, Number::Float(_)) if is_strict => Ordering::Less,
            (Number::Large(_), Number::Float(right)) => self.compare_large(right),
            (Number::Float(left), Number::Large(_)) => other.compare_large(left).reverse(),
            (Number::Float(_), _) | (_, Number::Float(_)) => {
                self.to_f64().partial_cmp(&other.to_f64()).unwrap_or(Ordering::Equal)
            }
            _ => other.is_negative().cmp(&self.is_negative()).then_with(|| {
                let mut from_top = (0..self.limb_count().max(other.limb_count())).rev();
                let differs = from_top.find(|&at| self.limb(at) != other.limb(at)).unwrap_or(0);
                self.limb(differs).cmp(&other.limb(differs))
            }),
        }
    }

    fn compare_large(self, float: f64) -> Ordering {
        self.with_few_limbs(|limbs| integer::compare_f64(limbs, float)).unwrap_or(Ordering::Equal)
    }
}

impl Terms<'_> {
    pub const MOST_LIMBS: usize = MOST_INTEGER_BITS / 32;

    #[inline]
    pub fn number(&self, word: Word) -> Option<Number<'_>> {
        if word.is_int() {
            return Some(Number::Small(word.to_int()));
        }
        let (header, contents) = (self.boxed(word)?, word.address() + 1);
        if header.is(Layout::Floats) {
            let [low, high] = self.array(contents)?.map(|half: Word| u64::from(half.0));
            return Some(Number::Float(f64::from_bits(high << 32 | low)));
        }
        self.words(contents, header.items()).filter(|_| header.is(Layout::Limbs)).map(Number::Large)
    }

    pub fn integer(&self, word: Word) -> Option<Number<'_>> {
        self.number(word).filter(|number| number.is_integer())
    }

    /// It fails with `badarith` unless the value is finite.
    #[inline]
    pub fn new_float(&mut self, value: f64) -> Result {
        if !value.is_finite() {
            return Err(BADARITH);
        }
        let (header, bits) = (Header::new(Layout::Floats, 1).0, value.to_bits());
        let float = self.heap.push([header, Word(bits as u32), Word((bits >> 32) as u32)])?;
        Ok(Word::pointer(BOXED, float))
    }

    #[inline]
    pub fn new_i64(&mut self, value: i64) -> Result {
        match i32::try_from(value).ok().and_then(Word::try_int) {
            Some(small) => Ok(small),
            None => self.new_integer(&[value as u32, (value >> 32) as u32]),
        }
    }

    /// From limbs in two's complement.
    pub fn new_integer(&mut self, limbs: &[u32]) -> Result {
        let limbs = integer::trimmed(limbs);
        match small(limbs) {
            Some(small) => Ok(small),
            None => {
                let header = Header::new(Layout::Limbs, limbs.len());
                let integer = self.new_object(header, bytemuck::must_cast_slice(limbs))?;
                Ok(Word::pointer(BOXED, integer))
            }
        }
    }

    /// The integer part of a finite float.
    pub fn truncate(&mut self, value: f64) -> Result {
        match value.abs() < f64::from(Word::MAX_INT) {
            true => Ok(Word::int(value as i32)),
            false => self.new_integer(&integer::from_f64(value)),
        }
    }

    /// Room for so many limbs, which are zero.
    pub fn reserve_limbs(&mut self, count: usize) -> Result<Address> {
        Ok(self.heap.allocate(Header::new(Layout::Limbs, count), Word(0))?)
    }

    /// Where an integer's limbs are in the heap. One that is small, or a literal, is first put there.
    pub fn limbs_in_heap(&mut self, word: Word) -> Result<Range<usize>> {
        let count = self.integer(word).ok_or(BADARITH)?.limb_count();
        let mut at = word.address();
        if word.is_int() {
            at = self.heap.push([Header::new(Layout::Limbs, 1).0, Word(word.to_int() as u32)])?;
        } else if at.in_rom() {
            at = self.reserve_limbs(count)?;
            self.copy(word.address() + 1, at + 1, count)?;
        }
        Ok(at.index() + 1..at.index() + 1 + count)
    }

    /// Makes an integer at `at` from limbs that lie after that in the heap, and frees all the rest from
    /// there on.
    pub fn settle_integer(&mut self, at: Address, limbs: Range<usize>) -> Result {
        let words = self.heap.ram().get(limbs.clone()).or_fault()?;
        let trimmed = integer::trimmed(bytemuck::must_cast_slice(words));
        let count = trimmed.len();
        if let Some(small) = small(trimmed) {
            self.heap.take_back(at);
            return Ok(small);
        } else if count > Self::MOST_LIMBS {
            return Err(SYSTEM_LIMIT);
        }
        self.heap.copy(Address(limbs.start as u32), at + 1, count)?;
        self.heap.set(at, Header::new(Layout::Limbs, count).0)?;
        self.heap.take_back(at + 1 + count);
        Ok(Word::pointer(BOXED, at))
    }
}

fn small(trimmed: &[u32]) -> Option<Word> {
    match *trimmed {
        [] => Some(Word::ZERO),
        [limb] => Word::try_int(limb as i32),
        _ => None,
    }
}
