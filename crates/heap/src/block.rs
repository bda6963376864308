//! A process's one block of memory.
//!
//! ```text
//! | state | roots | objects →      free      | ← stack | scratch |
//! ```
//!
//! The scratch space is a seventeenth of the block. A collection keeps its marks there, and between
//! collections it is the engine's, for a cache that each collection would have emptied anyway.

use bytemuck::{Pod, Zeroable};

use crate::collector::Collector;
use crate::{Address, Error, Heap, Word, sizes};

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
    displaced: u32,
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

/// A block at the start of some memory, which it may grow to fill.
#[derive(Debug)]
pub struct Block<'a> {
    memory: &'a mut [u64],
    state: State,
}

impl<'a> Block<'a> {
    /// Where the first root is.
    pub const ROOTS: Address = Address(2 * STATE_SLOTS as u32);

    /// Starts a block whose `roots` all hold `fill`. The memory need not be zeroed.
    pub fn create(memory: &'a mut [u64], roots: usize, fill: Word) -> Result<Self, Error> {
        let end = Self::ROOTS + roots;
        let state =
            State { roots_end_word: end.0, top_word: end.0, limit_word: end.0, ..State::zeroed() };
        let mut block = Block { memory, state };
        block.fit(Need::default(), Policy::Stress, block.quota())?;
        words(block.memory)
            .get_mut(Self::ROOTS.index()..end.index())
            .ok_or(Error::Fault)?
            .fill(fill);
        Ok(block)
    }

    /// Takes up a block that was dropped.
    pub fn reopen(memory: &'a mut [u64]) -> Result<Self, Error> {
        let state: &[u64; STATE_SLOTS] = memory.first_chunk().ok_or(Error::Fault)?;
        Ok(Block { state: bytemuck::must_cast(*state), memory })
    }

    pub fn size_in_bytes(&self) -> usize {
        8 * self.state.size as usize
    }

    /// The roots, the objects and the frames: just after a collection, all that is live.
    pub fn used_bytes(&self) -> usize {
        4 * self.state.top_word as usize + self.stack_bytes()
    }

    pub fn stack_bytes(&self) -> usize {
        8 * self.state.used_slots as usize
    }

    pub fn collections(&self) -> u32 {
        self.state.collections
    }

    pub fn parts<'b>(&'b mut self, rom: &'b [Word]) -> Result<Parts<'b>, Error> {
        let (state, floor) = (self.state, self.stack_floor());
        let block = self.memory.get_mut(..state.size as usize).ok_or(Error::Fault)?;
        let (lower, upper) = block.split_at_mut_checked(floor).ok_or(Error::Fault)?;
        let words = words(lower).get_mut(..state.limit_word as usize).ok_or(Error::Fault)?;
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

    /// Records how far the engine got with the [`Parts`].
    pub fn record(&mut self, top: Address, used_slots: usize) {
        (self.state.top_word, self.state.used_slots) = (top.0, used_slots as u32);
    }

    /// Finds room, by collecting and growing if it must. Every reference outside the roots and the
    /// stack is void afterwards. If [`Block::collections`] changed, so is the scratch space.
    pub fn make_room(
        &mut self,
        need: Need,
        policy: Policy,
        stack: StackVisitor,
    ) -> Result<(), Error> {
        if policy == Policy::Normal && self.spare_slots(need, self.state.size as usize).is_some() {
            return self.divide(need, policy);
        }
        self.collect(policy, stack)?;
        if self.state.displaced != 0 && self.spare_slots(need, self.quota()).is_none() {
            self.collect(Policy::Normal, stack)?;
        }
        let fitted = self.fit(need, policy, self.quota());
        if fitted.is_err() {
            // The engine may yet do something smaller, such as throw.
            self.divide(Need::default(), Policy::Normal)?;
        }
        fitted
    }

    /// Makes the block no larger than `slots`, so that its memory can be cut to that. It may collect.
    pub fn confine(&mut self, slots: usize, stack: StackVisitor) -> Result<(), Error> {
        if self.state.size as usize <= slots {
            return Ok(());
        }
        self.collect(Policy::Normal, stack)?;
        self.fit(Need::default(), Policy::Normal, slots)
    }

    pub fn collect(&mut self, policy: Policy, visitor: StackVisitor) -> Result<(), Error> {
        let (base, state) = (self.stack_base(), self.state);
        let block = self.memory.get_mut(..state.size as usize).ok_or(Error::Fault)?;
        let (block, scratch) = block.split_at_mut_checked(base).ok_or(Error::Fault)?;
        let stack_top = base.saturating_sub(state.used_slots as usize);
        let (heap, stack) = block.split_at_mut_checked(stack_top).ok_or(Error::Fault)?;

        let roots = Self::ROOTS.index()..state.roots_end_word as usize;
        let collector = Collector::new(words(heap), roots, state.top_word as usize, scratch);
        let displace = policy == Policy::Stress && state.displaced == 0;
        let top = collector.and_then(|collector| collector.run(stack, visitor, displace));

        self.state.top_word = top.ok_or(Error::Fault)? as u32;
        self.state.limit_word = self.state.top_word;
        self.state.reserved_slots = state.used_slots;
        self.state.collections = state.collections.wrapping_add(1);
        self.state.displaced = displace.into();
        Ok(())
    }

    /// Gives the block the size that suits what it holds and what it needs.
    fn fit(&mut self, need: Need, policy: Policy, quota: usize) -> Result<(), Error> {
        let spare = self.spare_slots(need, quota).filter(|&spare| spare >= sizes::margin(quota));
        let needed = below_scratch(quota) - spare.ok_or(Error::Full)?;
        let size = sizes::choose(self.state.size as usize, needed, quota).min(quota);

        let (old_base, used) = (self.stack_base(), self.state.used_slots as usize);
        let (from, to) = (old_base.checked_sub(used), below_scratch(size).checked_sub(used));
        let (from, to) = from.zip(to).filter(|_| old_base <= self.quota()).ok_or(Error::Fault)?;
        self.memory.copy_within(from..old_base, to);
        self.state.size = size as u32;
        self.divide(need, policy)
    }

    /// Shares the free room between the stack and the heap.
    fn divide(&mut self, need: Need, policy: Policy) -> Result<(), Error> {
        let spare = self.spare_slots(need, self.state.size as usize).ok_or(Error::Full)?;
        let (base, used) = (self.stack_base(), self.state.used_slots as usize);
        // Doubling the stack's share makes deep recursion linear.
        let reserved = used + need.stack_slots + (spare / 4).min(used + 64);
        let already = reserved.min(self.state.reserved_slots as usize);
        self.memory.get_mut(base - reserved..base - already).ok_or(Error::Fault)?.fill(0);
        self.state.reserved_slots = reserved as u32;
        self.state.limit_word = match policy {
            Policy::Normal => 2 * self.stack_floor() as u32,
            Policy::Stress => self.state.top_word + need.heap_words as u32,
        };
        Ok(())
    }

    /// What would be left of a block of `size` slots once it had met the need.
    fn spare_slots(&self, need: Need, size: usize) -> Option<usize> {
        let heap = (self.state.top_word as usize).checked_add(need.heap_words)?.div_ceil(2);
        below_scratch(size).checked_sub(heap + self.state.used_slots as usize + need.stack_slots)
    }

    fn quota(&self) -> usize {
        self.memory.len().min(sizes::LARGEST)
    }

    fn stack_base(&self) -> usize {
        below_scratch(self.state.size as usize)
    }

    fn stack_floor(&self) -> usize {
        self.stack_base().saturating_sub(self.state.reserved_slots as usize)
    }
}

impl Drop for Block<'_> {
    fn drop(&mut self) {
        if let Some(state) = self.memory.first_chunk_mut::<STATE_SLOTS>() {
            *state = bytemuck::must_cast(self.state);
        }
    }
}

/// One slot of scratch space serves 32 words, which are 16 slots.
fn below_scratch(size: usize) -> usize {
    size - size.div_ceil(17)
}

fn words(slots: &mut [u64]) -> &mut [Word] {
    bytemuck::must_cast_slice_mut(slots)
}
