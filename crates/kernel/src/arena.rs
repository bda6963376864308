//! The buffer, as a row of chunks that each start with their size and their owner.
//!
//! ```text
//! | header, contents | header, free | header, contents |   untouched →
//! ```
//!
//! Chunks hold no addresses, so they can be slid together and all free memory is always usable.
//! Whatever a chunk gives up is zeroed.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use mote_heap::{Error, Stop};

use crate::{Checked, Result};

/// Where a chunk's contents start, in slots. None is at zero, since its header comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Chunk(u32);

impl Chunk {
    pub const NONE: Chunk = Chunk(0);

    pub fn start(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    size: u32,
    owner: u32,
}

const FREE: u32 = u32::MAX;

/// The first slot of a free chunk that has one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Neighbours {
    previous: Chunk,
    next: Chunk,
}

const BINS: usize = 20;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct State {
    /// Where the untouched part starts.
    top: u32,
    /// The slots below that which are free, headers included.
    holes: u32,
    /// A list of free chunks for each power of two.
    bins: [Chunk; BINS],
}

#[derive(Debug)]
pub struct Arena<'a> {
    pub state: &'a mut State,
    pub slots: &'a mut [u64],
}

/// What a chunk of this size takes from the arena.
pub fn footprint(size: usize) -> usize {
    if size == 0 { 0 } else { size + 1 }
}

#[cfg_attr(target_os = "none", inline(never))]
fn bin(size: usize) -> usize {
    (size.max(1).ilog2() as usize).min(BINS - 1)
}

impl Arena<'_> {
    pub fn used(&self) -> usize {
        (self.state.top - self.state.holes) as usize
    }

    pub fn free(&self) -> usize {
        self.slots.len() - self.used()
    }

    #[cfg(feature = "testing")]
    pub fn copy_from(&mut self, other: &Arena) -> Option<()> {
        let touched = ..other.state.top as usize;
        *self.state = *other.state;
        self.slots.get_mut(touched).map(|slots| slots.copy_from_slice(&other.slots[touched]))
    }

    pub fn untouched(&mut self) -> &mut [u64] {
        self.slots.get_mut(self.state.top as usize..).unwrap_or_default()
    }

    /// Zero for [`Chunk::NONE`].
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn size(&self, chunk: Chunk) -> usize {
        self.header(chunk).map_or(0, |header| header.size as usize)
    }

    #[inline]
    pub fn range(&self, chunk: Chunk) -> Range<usize> {
        chunk.start()..chunk.start() + self.size(chunk)
    }

    pub fn get(&self, chunk: Chunk) -> &[u64] {
        self.slots.get(self.range(chunk)).unwrap_or_default()
    }

    pub fn get_mut(&mut self, chunk: Chunk) -> &mut [u64] {
        let range = self.range(chunk);
        self.slots.get_mut(range).unwrap_or_default()
    }

    /// One chunk to change, and another to read.
    #[inline]
    pub fn get_beside(&mut self, chunk: Chunk, other: Chunk) -> Checked<(&mut [u64], &[u64])> {
        let (range, other) = (self.range(chunk), self.range(other));
        let (rest, after) = self.slots.split_at_mut_checked(range.end).ok_or(Stop)?;
        let (before, contents) = rest.split_at_mut_checked(range.start).ok_or(Stop)?;
        let other = match other.start.checked_sub(range.end) {
            Some(start) => after.get(start..other.end - range.end),
            None => before.get(other),
        };
        Ok((contents, other.ok_or(Stop)?))
    }

    /// The next chunk in use, with its owner. The first is the one after [`Chunk::NONE`].
    pub fn after(&self, mut chunk: Chunk) -> Option<(Chunk, u32)> {
        loop {
            chunk = Chunk(self.range(chunk).end as u32 + 1);
            match self.header(chunk).filter(|_| chunk.0 <= self.state.top)?.owner {
                FREE => {}
                owner => return Some((chunk, owner)),
            }
        }
    }

    /// Gives a chunk a new size and keeps what fits of its contents. No chunk has the size zero,
    /// so this also makes and frees them. It moves no other chunk, and fails if it would have to.
    pub fn resize(&mut self, chunk: Chunk, size: usize, owner: u32) -> Result<Chunk> {
        let old = self.range(chunk);
        if chunk != Chunk::NONE && size <= old.len() {
            let kept = old.start - 1 + footprint(size);
            self.zero(kept..old.end)?;
            return Ok(self.occupy(chunk, size, owner, old.end)?);
        } else if size == 0 {
            return Ok(Chunk::NONE);
        } else if chunk != Chunk::NONE
            && let Some(end) = self.annex(old.end, old.start + size)?
        {
            return Ok(self.occupy(chunk, size, owner, end)?);
        }
        let moved = self.allocate(size, owner)?;
        self.copy(old, moved.start())?;
        self.resize(chunk, 0, owner)?;
        Ok(moved)
    }

    /// Slides every chunk down to close the holes, and then gives `chunk` its larger size. Any chunk
    /// may have moved afterwards. There must be that much free.
    pub fn slide(&mut self, chunk: Chunk, size: usize, owner: u32) -> Result<()> {
        let (mut top, mut grown, mut next) = (0, Chunk::NONE, self.after(Chunk::NONE));
        while let Some((current, _)) = next {
            let range = current.start() - 1..self.range(current).end;
            next = self.after(current);
            if current == chunk {
                grown = Chunk(top as u32 + 1);
            }
            if range.start != top {
                self.copy(range.clone(), top)?;
            }
            top += range.len();
        }
        self.zero(top..self.state.top as usize)?;
        *self.state = State { top: top as u32, ..State::zeroed() };
        if grown == Chunk::NONE {
            return self.allocate(size, owner).map(drop);
        }
        let (end, new_end) = (self.range(grown).end, grown.start() + size);
        self.copy(end..top, new_end)?;
        self.zero(end..new_end.min(top))?;
        self.state.top = (new_end + top - end) as u32;
        self.occupy(grown, size, owner, new_end)?;
        Ok(())
    }

    pub fn copy(&mut self, from: Range<usize>, to: usize) -> Checked<()> {
        if from.start > from.end || from.end.max(to + from.len()) > self.slots.len() {
            return Err(Stop);
        }
        self.slots.copy_within(from, to);
        Ok(())
    }

    fn allocate(&mut self, size: usize, owner: u32) -> Result<Chunk> {
        let mut firsts = self.state.bins.iter().skip(bin(size));
        if let Some(&hole) = firsts.find(|&&hole| self.size(hole) >= size) {
            let end = self.take_hole(hole)?;
            return Ok(self.occupy(hole, size, owner, end)?);
        }
        // Holes that nothing fits would otherwise spread over memory that is yet to be touched.
        let is_sparse = self.state.holes as usize > self.used() + size;
        let chunk = Chunk(self.state.top + 1);
        if is_sparse || chunk.start() + size > self.slots.len() {
            return Err(Error::Full);
        }
        self.state.top = (chunk.start() + size) as u32;
        Ok(self.occupy(chunk, size, owner, chunk.start() + size)?)
    }

    /// Takes the free slots from `start` to at least `wanted`, and says where they end.
    fn annex(&mut self, start: usize, wanted: usize) -> Checked<Option<usize>> {
        if start == self.state.top as usize {
            let fits = wanted <= self.slots.len();
            self.state.top = if fits { wanted as u32 } else { self.state.top };
            return Ok(fits.then_some(wanted));
        }
        let hole = self.hole_at(start).filter(|&hole| self.range(hole).end >= wanted);
        hole.map(|hole| self.take_hole(hole)).transpose()
    }

    /// Makes a chunk at the start of some slots that are in hand, and frees the rest, up to `end`.
    fn occupy(&mut self, chunk: Chunk, size: usize, owner: u32, mut end: usize) -> Checked<Chunk> {
        let rest = chunk.start() - 1 + footprint(size);
        while let Some(hole) = self.hole_at(end).filter(|_| rest < end) {
            end = self.take_hole(hole)?;
        }
        if end == self.state.top as usize {
            self.state.top = rest as u32;
        } else if rest < end {
            self.add_hole(Chunk(rest as u32 + 1), end - rest - 1)?;
        }
        if size == 0 {
            return Ok(Chunk::NONE);
        }
        *self.at(chunk.start() - 1)? = Header { size: size as u32, owner };
        Ok(chunk)
    }

    fn hole_at(&self, header: usize) -> Option<Chunk> {
        let chunk = Chunk(header as u32 + 1);
        (header < self.state.top as usize && self.header(chunk)?.owner == FREE).then_some(chunk)
    }

    fn add_hole(&mut self, hole: Chunk, size: usize) -> Checked<()> {
        *self.at(hole.start() - 1)? = Header { size: size as u32, owner: FREE };
        self.state.holes += size as u32 + 1;
        if size > 0 {
            let next = core::mem::replace(&mut self.state.bins[bin(size)], hole);
            *self.at(hole.start())? = Neighbours { previous: Chunk::NONE, next };
            if next != Chunk::NONE {
                self.at::<Neighbours>(next.start())?.previous = hole;
            }
        }
        Ok(())
    }

    /// Says where it ends.
    fn take_hole(&mut self, hole: Chunk) -> Checked<usize> {
        let range = self.range(hole);
        if !range.is_empty() {
            let Neighbours { previous, next } = *self.at(hole.start())?;
            match previous {
                Chunk::NONE => self.state.bins[bin(range.len())] = next,
                _ => self.at::<Neighbours>(previous.start())?.next = next,
            }
            if next != Chunk::NONE {
                self.at::<Neighbours>(next.start())?.previous = previous;
            }
        }
        self.state.holes -= range.len() as u32 + 1;
        self.zero(range.start - 1..range.end.min(range.start + 1))?;
        Ok(range.end)
    }

    #[inline]
    fn header(&self, chunk: Chunk) -> Option<Header> {
        self.slots.get(chunk.start().wrapping_sub(1)).map(|&slot| bytemuck::must_cast(slot))
    }

    fn at<T: Pod>(&mut self, slot: usize) -> Checked<&mut T> {
        self.slots.get_mut(slot).map(bytemuck::must_cast_mut).ok_or(Stop)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn zero(&mut self, range: Range<usize>) -> Checked<()> {
        self.slots.get_mut(range).map(|slots| slots.fill(0)).ok_or(Stop)
    }
}
