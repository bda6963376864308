//! A process's one block of memory.
//!
//! ```text
//! | state | roots | objects →      free      | ← stack | scratch |
//! ```
//!
//! The scratch space is at least a seventeenth of the block. A collection keeps its marks there, and between
//! collections it is the engine's, for a cache that each collection would have emptied anyway.
//!
//! A block does not choose its own size: that is for whoever owns the memory around it.

use bytemuck::{Pod, Zeroable};

use crate::collector::Collector;
use crate::{Address, Error, Heap, Stop, Word};

/// Shows the collector each word on an engine's stack, and stores what it gets back.
pub type StackVisitor = fn(stack: &mut [u64], visit: &mut dyn FnMut(Word) -> Word);

/// The room that an instruction needs before it can run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Need {
    pub heap_words: usize,
    pub stack_slots: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    #[default]
    Normal,
    /// Gives no more room than was asked for, so that every allocation fails once, and moves every
    /// object before it is tried again.
    Stress,
}

/// Sizes named for words count from the start of the block, and those for slots from its scratch space.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct State {
    /// Of the whole block, in slots.
    size: u32,
    roots_end_word: u32,
    top_word: u32,
    limit_word: u32,
    /// The stack's share of the block. What is not in use holds values that were valid at the last
    /// collection or since, so that a new frame need not be cleared.
    reserved_slots: u32,
    used_slots: u32,
    collections: u32,
    /// Whether the last collection left a gap before the objects, as stress does every other time.
    displaced: u8,
    /// Whether there has been no [division](Block::divide) since objects or the stack last moved.
    is_closed: u8,
    /// The most slots that the engine has a use for as a cache.
    wanted_cache: u16,
    /// Where the last collection left the top of the heap.
    survivors_end_word: u32,
    /// Where the stack starts to grow down, and the scratch space to go up.
    stack_base: u32,
}

const STATE_SLOTS: usize = size_of::<State>() / 8;

/// What an engine borrows from a block while it runs.
#[derive(Debug)]
pub struct Parts<'a> {
    pub heap: Heap<'a>,
    /// The stack, which grows down from `stack_base`, and then the scratch space.
    pub upper: &'a mut [u64],
    pub stack_base: usize,
    /// Where the innermost frame starts.
    pub stack_top: usize,
}

/// A block at the start of some memory.
#[derive(Debug)]
pub struct Block<'a> {
    /// It is long enough for the state.
    memory: &'a mut [u64],
}

impl<'a> Block<'a> {
    /// Where the first root is.
    pub const ROOTS: Address = Address(2 * STATE_SLOTS as u32);

    /// The least size, in slots, of a block with so many roots.
    #[inline]
    pub fn size_of_empty(roots: usize) -> usize {
        with_scratch((Self::ROOTS.index() + roots).div_ceil(2))
    }

    /// Starts a block that fills `memory`, which need not be zeroed. Its `roots` all hold `fill`.
    #[inline]
    pub fn create(memory: &'a mut [u64], roots: usize, fill: Word) -> Result<Self, Error> {
        let (end, size) = (Self::ROOTS + roots, memory.len());
        if size < Self::size_of_empty(roots) {
            return Err(Error::Full);
        }
        let mut block = Block { memory };
        *block.state_mut()? = State {
            size: size as u32,
            roots_end_word: end.0,
            top_word: end.0,
            stack_base: below_scratch(size) as u32,
            ..State::zeroed()
        };
        let roots = words(block.memory).get_mut(Self::ROOTS.index()..end.index());
        roots.ok_or(Error::Fault)?.fill(fill);
        block.close_room()?;
        Ok(block)
    }

    /// Takes up a block that was created earlier, and may have been moved.
    #[inline]
    pub fn reopen(memory: &'a mut [u64]) -> Result<Self, Stop> {
        (memory.len() >= STATE_SLOTS).then_some(Block { memory }).ok_or(Stop)
    }

    /// Has so much of the scratch space zeroed whenever objects move, and widened where there is room.
    pub fn keep_cache(&mut self, slots: u16) -> Result<(), Stop> {
        self.state_mut()?.wanted_cache = slots;
        self.close_room()
    }

    pub fn keeps_cache(&self) -> bool {
        self.state().wanted_cache != 0
    }

    /// In slots.
    #[inline]
    pub fn size(&self) -> usize {
        self.state().size as usize
    }

    /// The least size that would hold what the block does, and meet the need.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn least_size(&self, need: Need) -> usize {
        with_scratch(self.slots_needed(need))
    }

    /// The roots, the objects and the frames: just after a collection, all that is live.
    pub fn used_bytes(&self) -> usize {
        4 * self.state().top_word as usize + self.stack_bytes()
    }

    pub fn stack_bytes(&self) -> usize {
        8 * self.state().used_slots as usize
    }

    /// Whether enough has been allocated since the last collection to pay for another.
    pub fn is_worth_collecting(&self) -> bool {
        let State { top_word, survivors_end_word, .. } = *self.state();
        top_word.saturating_sub(survivors_end_word) >= survivors_end_word / 8
    }

    pub fn collections(&self) -> u32 {
        self.state().collections
    }

    #[inline]
    pub fn parts<'b>(&'b mut self, rom: &'b [Word]) -> Result<Parts<'b>, Stop> {
        let (state, floor) = (*self.state(), self.stack_floor());
        let block = self.memory.get_mut(..state.size as usize).ok_or(Stop)?;
        let (lower, upper) = block.split_at_mut_checked(floor).ok_or(Stop)?;
        let words = words(lower).get_mut(..state.limit_word as usize).ok_or(Stop)?;
        let heap =
            Heap { words, rom, top: state.top_word, refused: 0, collections: state.collections };
        let stack_base = state.reserved_slots as usize;
        Ok(Parts {
            heap,
            upper,
            stack_base,
            stack_top: stack_base.saturating_sub(state.used_slots as usize),
        })
    }

    /// For reading and changing what is there. What it allocates is not recorded.
    #[inline]
    pub fn into_heap(self, rom: &'a [Word]) -> Result<Heap<'a>, Stop> {
        let State { top_word: top, collections, .. } = *self.state();
        let words = words(self.memory).get_mut(..top as usize).ok_or(Stop)?;
        Ok(Heap { words, rom, top, refused: 0, collections })
    }

    /// Records how far the engine got with the [`Parts`].
    #[inline]
    pub fn record(&mut self, top: Address, used_slots: usize) {
        if let Ok(state) = self.state_mut() {
            (state.top_word, state.used_slots) = (top.0, used_slots as u32);
        }
    }

    /// Voids every reference outside the roots and the stack, and leaves no room until it is
    /// [divided](Self::divide).
    pub fn collect(&mut self, policy: Policy, visitor: StackVisitor) -> Result<(), Error> {
        let (base, state) = (self.stack_base(), *self.state());
        let block = self.memory.get_mut(..state.size as usize).ok_or(Error::Fault)?;
        let (block, scratch) = block.split_at_mut_checked(base).ok_or(Error::Fault)?;
        let stack_top = base.saturating_sub(state.used_slots as usize);
        let (heap, stack) = block.split_at_mut_checked(stack_top).ok_or(Error::Fault)?;

        let roots = Self::ROOTS.index()..state.roots_end_word as usize;
        let collector = Collector::new(words(heap), roots, state.top_word as usize, scratch);
        let displace = policy == Policy::Stress && state.displaced == 0;
        let top = collector.and_then(|collector| collector.run(stack, visitor, displace));

        let (top, state) = (top.ok_or(Error::Fault)? as u32, self.state_mut()?);
        (state.top_word, state.survivors_end_word) = (top, top);
        state.collections = state.collections.wrapping_add(1);
        state.displaced = displace.into();
        Ok(self.close_room()?)
    }

    /// The memory must reach to both the old size and the new. No object moves.
    pub fn resize(&mut self, size: usize) -> Result<(), Error> {
        if size < self.least_size(Need::default()) {
            return Err(Error::Full);
        }
        if size > self.memory.len() {
            return Err(Error::Fault);
        }
        self.state_mut()?.size = size as u32;
        Ok(self.move_stack(below_scratch(size))?)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn move_stack(&mut self, base: usize) -> Result<(), Stop> {
        let (old_base, used) = (self.stack_base(), self.state().used_slots as usize);
        let fits = base.max(old_base) <= self.memory.len() && used <= base.min(old_base);
        fits.then(|| self.memory.copy_within(old_base - used..old_base, base - used))
            .ok_or(Stop)?;
        self.state_mut()?.stack_base = base as u32;
        self.close_room()
    }

    /// Gives the cache up to a quarter of the room that is left over, in a power of two.
    fn fit_cache(&mut self, need: Need) -> Result<(), Stop> {
        let (size, wanted) = (self.size(), usize::from(self.state().wanted_cache));
        let quarter = size.saturating_sub(self.least_size(need)) / 4;
        let cache = if quarter >= wanted { wanted } else { quarter.next_power_of_two() / 2 };
        let base = below_scratch(size).min(size - cache);
        if base == self.stack_base() { Ok(()) } else { self.move_stack(base) }
    }

    /// Shares the free room between the stack and the heap, if there is enough of it for the need.
    pub fn divide(&mut self, need: Need, policy: Policy) -> Result<(), Error> {
        if self.state().is_closed != 0 {
            self.fit_cache(need)?;
        }
        let spare = self.stack_base().checked_sub(self.slots_needed(need)).ok_or(Error::Full)?;
        let (base, used) = (self.stack_base(), self.state().used_slots as usize);
        // Doubling the stack's share makes deep recursion linear.
        let reserved = used + need.stack_slots + (spare / 4).min(used + 64);
        let already = reserved.min(self.state().reserved_slots as usize);
        self.memory.get_mut(base - reserved..base - already).ok_or(Error::Fault)?.fill(0);
        let state = self.state_mut()?;
        (state.reserved_slots, state.is_closed) = (reserved as u32, 0);
        state.limit_word = match policy {
            Policy::Normal => 2 * (base - reserved) as u32,
            Policy::Stress => state.top_word + need.heap_words as u32,
        };
        Ok(())
    }

    #[inline]
    fn state(&self) -> &State {
        const NONE: &[u64; STATE_SLOTS] = &[0; _];
        bytemuck::must_cast_ref(self.memory.first_chunk().unwrap_or(NONE))
    }

    #[inline]
    fn state_mut(&mut self) -> Result<&mut State, Stop> {
        self.memory.first_chunk_mut::<STATE_SLOTS>().map(bytemuck::must_cast_mut).ok_or(Stop)
    }

    /// Leaves no room until the block is divided again, and empties the cache.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn close_room(&mut self) -> Result<(), Stop> {
        let state = self.state_mut()?;
        (state.limit_word, state.reserved_slots) = (state.top_word, state.used_slots);
        state.is_closed = 1;
        let State { stack_base, size, wanted_cache, .. } = *state;
        let end = size.min(stack_base + u32::from(wanted_cache));
        let cache = self.memory.get_mut(stack_base as usize..end as usize);
        cache.unwrap_or_default().fill(0);
        Ok(())
    }

    fn slots_needed(&self, need: Need) -> usize {
        let heap = (self.state().top_word as usize).saturating_add(need.heap_words).div_ceil(2);
        heap + self.state().used_slots as usize + need.stack_slots
    }

    #[inline]
    fn stack_base(&self) -> usize {
        self.state().stack_base as usize
    }

    #[inline]
    fn stack_floor(&self) -> usize {
        self.stack_base().saturating_sub(self.state().reserved_slots as usize)
    }
}

/// One slot of scratch space serves 32 words, which are 16 slots.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn below_scratch(size: usize) -> usize {
    size - size.div_ceil(17)
}

fn with_scratch(slots: usize) -> usize {
    slots + slots.div_ceil(16)
}

#[inline]
fn words(slots: &mut [u64]) -> &mut [Word] {
    bytemuck::must_cast_slice_mut(slots)
}
