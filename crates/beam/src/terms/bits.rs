//! Bitstrings.

use core::cmp::Ordering;

use mote_heap::{Address, Header, Layout, Word};
use mote_isa::beam::term::{BOXED, class};

use super::Terms;
use crate::stop::{OrStop, Result, SYSTEM_LIMIT};

/// A run of the bits of a plain binary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits {
    pub binary: Address,
    pub start: usize,
    pub end: usize,
}

impl Bits {
    pub const MOST: usize = 8 * Header::MAX_LENGTH;
    /// The most that [`read_bits`] and [`write_bits`] take.
    pub const AT_ONCE: usize = 24;

    #[inline(always)]
    pub fn len(self) -> usize {
        self.end.saturating_sub(self.start)
    }

    /// So many of them from `offset` on, if it has that many.
    #[inline(always)]
    pub fn part(self, offset: usize, length: usize) -> Option<Bits> {
        let start = self.start.checked_add(offset)?;
        let end = start.checked_add(length).filter(|&end| end <= self.end)?;
        Some(Bits { start, end, ..self })
    }
}

/// Bits that lie past the end read as zero.
#[inline(always)]
pub fn read_bits(bytes: &[u8], at: usize, count: usize) -> u32 {
    if count == 8 && at.is_multiple_of(8) {
        return bytes.get(at / 8).map_or(0, |&byte| byte.into());
    }
    let onward = bytes.get(at / 8..).unwrap_or_default();
    let window = match onward.first_chunk() {
        Some(&window) => u32::from_be_bytes(window),
        None => onward.iter().rev().fold(0, |window, &byte| window >> 8 | u32::from(byte) << 24),
    };
    (window << (at % 8) >> 8) >> (Bits::AT_ONCE.wrapping_sub(count) % 32)
}

/// Writes the low bits of `value`. It keeps the bits before them, but not the rest of their last byte.
#[inline]
pub fn write_bits(bytes: &mut [u8], at: usize, count: usize, value: u32) -> Option<()> {
    if count == 8 && at.is_multiple_of(8) {
        return bytes.get_mut(at / 8).map(|byte| *byte = value as u8);
    }
    let bytes = bytes.get_mut(at / 8..(at + count).div_ceil(8))?;
    let kept = u32::from(bytes.first().map_or(0, |first| first & !(0xff >> (at % 8)))) << 24;
    let mut window =
        kept | value.checked_shl(32_u32.checked_sub(count as u32)?).unwrap_or(0) >> (at % 8);
    for byte in bytes {
        (*byte, window) = ((window >> 24) as u8, window << 8);
    }
    Some(())
}

impl Terms<'_> {
    #[inline(always)]
    pub fn is_slice(header: Header) -> bool {
        [class::SLICE, class::CURSOR]
            .map(|class| Header::record(class, 3))
            .contains(&header.with_flags(0))
    }

    #[inline(always)]
    pub fn bits(&self, word: Word) -> Option<Bits> {
        let header = self.boxed(word)?;
        if header.is(Layout::Bytes) {
            return Some(Bits { binary: word.address(), start: 0, end: 8 * header.items() });
        }
        let [binary, start, end] =
            self.array(word.address() + 1).filter(|_| Self::is_slice(header))?;
        let end = end.to_count().min(Bits::MOST);
        Some(Bits { binary: binary.address(), start: start.to_count().min(end), end })
    }

    /// A bitstring of whole bytes.
    pub fn binary(&self, word: Word) -> Option<Bits> {
        self.bits(word).filter(|bits| bits.len().is_multiple_of(8))
    }

    /// The bytes of a binary, unless it starts in the middle of one.
    pub fn bytes(&self, word: Word) -> Option<&[u8]> {
        let bits = self.binary(word).filter(|bits| bits.start.is_multiple_of(8))?;
        self.contents(bits.binary)?.get(bits.start / 8..bits.end / 8)
    }

    /// A plain binary's bytes, and whatever follows them.
    #[inline(always)]
    pub fn contents(&self, binary: Address) -> Option<&[u8]> {
        self.onward(binary + 1).map(bytemuck::must_cast_slice)
    }

    #[inline(always)]
    pub fn contents_mut(&mut self, binary: Address) -> Result<&mut [u8]> {
        let onward = self.heap.ram_mut().get_mut(binary.index() + 1..);
        onward.map(bytemuck::must_cast_slice_mut).or_fault()
    }

    /// Its bytes are whatever was there.
    #[inline]
    pub fn reserve_binary(&mut self, length: usize) -> Result<Address> {
        if length > Header::MAX_LENGTH {
            return Err(SYSTEM_LIMIT);
        }
        let (at, words) = self.heap.reserve(1 + length.div_ceil(4))?;
        *words.first_mut().or_fault()? = Header::new(Layout::Bytes, length).0;
        Ok(at)
    }

    pub fn new_binary(&mut self, bytes: &[u8]) -> Result {
        let binary = self.reserve_binary(bytes.len())?;
        self.contents_mut(binary)?.get_mut(..bytes.len()).or_fault()?.copy_from_slice(bytes);
        Ok(Word::pointer(BOXED, binary))
    }

    /// A plain binary with a copy of whole bytes.
    pub fn new_binary_from(&mut self, bits: Bits) -> Result {
        let binary = self.reserve_binary(bits.len().div_ceil(8))?;
        self.copy_bits(bits, binary, 0).map(|()| Word::pointer(BOXED, binary))
    }

    #[inline(always)]
    pub fn new_slice(&mut self, class: u8, bits: Bits) -> Result {
        let (header, binary) = (Header::record(class, 3).0, Word::pointer(BOXED, bits.binary));
        let slice =
            self.heap.push([header, binary, Word::count(bits.start), Word::count(bits.end)])?;
        Ok(Word::pointer(BOXED, slice))
    }

    /// Copies bits into a plain binary of the heap, as [`write_bits`] does.
    pub fn copy_bits(&mut self, mut from: Bits, to: Address, mut at: usize) -> Result<()> {
        if (from.start | at).is_multiple_of(8) {
            let (source, length) = (from.start / 8, from.len() / 8);
            if let Some(literal) = self.literals_onward(from.binary + 1) {
                let literal: &[u8] = bytemuck::must_cast_slice(literal);
                let room = self.contents_mut(to)?.get_mut(at / 8..at / 8 + length).or_fault()?;
                room.copy_from_slice(literal.get(source..source + length).or_fault()?);
            } else {
                let ram: &mut [u8] = bytemuck::must_cast_slice_mut(self.heap.ram_mut());
                let place = |binary: Address, byte: usize| {
                    (binary.index() + 1).saturating_mul(4).saturating_add(byte)
                };
                let (source, target) = (place(from.binary, source), place(to, at / 8));
                ram.get(source.max(target)..).and_then(|it| it.get(..length)).or_fault()?;
                ram.copy_within(source..source + length, target);
            }
            (from.start, at) = (from.start + 8 * length, at + 8 * length);
        }
        while from.start < from.end {
            let count = from.len().min(Bits::AT_ONCE);
            let value = read_bits(self.contents(from.binary).or_fault()?, from.start, count);
            write_bits(self.contents_mut(to)?, at, count, value).or_fault()?;
            (from.start, at) = (from.start + count, at + count);
        }
        Ok(())
    }

    /// Orders the first `length` bits of two runs.
    pub fn compare_bits(&self, left: Bits, right: Bits, length: usize) -> Option<Ordering> {
        let (first, second) = (self.contents(left.binary)?, self.contents(right.binary)?);
        let orders = (0..length).step_by(Bits::AT_ONCE).map(|offset| {
            let count = Bits::AT_ONCE.min(length - offset);
            let read = |bytes, bits: Bits| read_bits(bytes, bits.start + offset, count);
            read(first, left).cmp(&read(second, right))
        });
        Some({ orders }.find(|order| order.is_ne()).unwrap_or(Ordering::Equal))
    }
}
