//! Blocks: how they grow and shrink within their quotas.

use mote_heap::{Address, Block, Error, Need, Policy, Word};

use crate::chunks::{Owner, Role};
use crate::process::{Life, Marks, Record};
use crate::{Board, Checked, Index, Kernel, Reason, Result, sizes};

/// How many waiting processes keep their spare room, so that a few can talk without collecting.
pub const RESTING: usize = 4;

/// A collection does about this many steps for each word that lives.
const STEPS_PER_LIVE_WORD: usize = 3;

impl Kernel<'_> {
    /// A process's block, and the code that is its alone.
    #[inline]
    pub fn open(&mut self, process: Index) -> Checked<(Block<'_>, &[u64])> {
        let chunks = &self.record(process)?.chunks;
        let (block, code) = (chunks[Role::Block as usize], chunks[Role::Code as usize]);
        let (block, code) = self.arena.get_beside(block, code)?;
        Ok((Block::reopen(block)?, code))
    }

    /// A process's block, and the words of another's.
    #[inline]
    pub fn open_beside(&mut self, process: Index, other: Index) -> Checked<(Block<'_>, &[Word])> {
        let [own, other] = [process, other].map(|it| self.chunk(Owner::of(it, Role::Block)));
        let (block, other) = self.arena.get_beside(own?, other?)?;
        Ok((Block::reopen(block)?, bytemuck::must_cast_slice(other)))
    }

    fn block(&mut self, process: Index) -> Checked<Block<'_>> {
        Block::reopen(self.contents(Owner::of(process, Role::Block))?)
    }

    pub fn code(&mut self, process: Index) -> Checked<&mut [u64]> {
        self.contents(Owner::of(process, Role::Code))
    }

    /// Copies words from a process's block to its code.
    pub fn copy_code(
        &mut self,
        process: Index,
        from: Address,
        to: usize,
        words: usize,
    ) -> Result<()> {
        let source = self.words_in_block(process, from, words)?;
        let code = self.chunk(Owner::of(process, Role::Code))?;
        if to + words > 2 * self.arena.size(code) {
            return Err(Error::Fault);
        }
        Ok(self.move_words(source, 2 * code.start() + to)?)
    }

    pub fn resize_code(&mut self, process: Index, size: usize) -> Result<()> {
        let quota = self.record(process)?.quota as usize;
        if size + self.block(process)?.size() > quota {
            self.trim(process)?;
        }
        match size + self.block(process)?.size() > quota {
            true => Err(Error::Full),
            false => self.demand(Owner::of(process, Role::Code), size),
        }
    }

    /// Whether a process that has run out of room should end its turn, and come back to the same
    /// instruction. A long collection then has a turn to itself, and keeps a timer no later than it must.
    pub fn should_put_off_collecting(&mut self, process: Index) -> Result<bool> {
        const LONG_SLOTS: usize = 512;
        let is_alone = self.process_count() == 1 || !self.is_awaited();
        if is_alone || self.is_urgent || self.policy == Policy::Stress {
            return Ok(false);
        }
        let is_long = self.block(process)?.size() > LONG_SLOTS;
        let marks = &mut self.record(process)?.marks;
        marks.set(Marks::PUT_OFF, is_long && !marks.contains(Marks::PUT_OFF));
        Ok(marks.contains(Marks::PUT_OFF))
    }

    /// Finds the room that the running process needs, by collecting and growing if it must. That may
    /// end other processes.
    pub fn make_room(&mut self, process: Index, need: Need, board: &mut dyn Board) -> Result<()> {
        self.record(process)?.marks.remove(Marks::TRIMMED);
        let policy = self.policy;
        if policy == Policy::Normal && self.block(process)?.divide(need, policy).is_ok() {
            return Ok(());
        }
        let started = board.micros();
        let fitted = self.collect_and_fit(process, need);
        let pause = board.micros().saturating_sub(started) as u32;
        self.statistics.longest_pause_micros = self.statistics.longest_pause_micros.max(pause);
        match fitted {
            Ok(()) => self.block(process)?.divide(need, policy),
            // The engine may yet do something smaller, such as throw.
            Err(error) => {
                self.block(process)?.divide(Need::default(), Policy::Normal).and(Err(error))
            }
        }
    }

    fn collect_and_fit(&mut self, process: Index, need: Need) -> Result<()> {
        #[cfg(feature = "testing")]
        self.count_block_allocation(process)?;
        self.collect(process, self.policy)?;
        let quota = self.block_quota(process)?;
        let (size, headroom) = (self.block(process)?.size(), self.headroom(Some(process))?);
        if self.policy == Policy::Stress
            && self.block(process)?.least_size(need) > quota.min(size + headroom)
        {
            // It may be only the gap that stress leaves that does not fit.
            self.collect(process, Policy::Normal)?;
        }

        let block = self.block(process)?;
        let (needed, collections) = (block.least_size(need), block.collections());
        if needed + sizes::margin(quota) > quota {
            return Err(Error::Full);
        }
        // What fits in a promised quota must not depend on which other apps are running.
        let app = *self.app_of(process)?;
        let sharers = if app.is_promised != 0 { app.living as usize } else { self.process_count() };
        let kept = if sharers > 1 { sizes::left_by(needed) } else { 0 };
        self.seize(process, (needed + kept).saturating_sub(size), needed)?;
        // One that is alone need not prove that it is busy.
        let is_favoured = self.process_count() == 1 && self.block(process)?.keeps_cache();
        let is_busy = collections >= sizes::BUSY_COLLECTIONS;
        let floor = if is_busy || is_favoured { self.floor(process)? } else { 0 };
        self.grant(process, needed, sizes::choose(size, needed, floor).min(quota))
    }

    fn block_quota(&mut self, process: Index) -> Checked<usize> {
        let code = self.code(process)?.len();
        let own = (self.record(process)?.quota as usize).saturating_sub(code);
        Ok(own.min(self.app_of(process)?.quota as usize))
    }

    fn floor(&mut self, process: Index) -> Checked<usize> {
        let floor =
            if self.block(process)?.keeps_cache() { sizes::floor_with_cache } else { sizes::floor };
        Ok(floor(self.block_quota(process)?, self.process_count()))
    }

    /// Gives a busy process its floor, which it may never collect often enough to get.
    pub(crate) fn widen(&mut self, process: Index) -> Result<()> {
        let (floor, size) = (self.floor(process)?, self.block(process)?.size());
        if size < floor { self.grow(process, sizes::round_up(floor)) } else { Ok(()) }
    }

    /// Grows a block as far towards `wanted` as its quota and the free memory allow.
    fn grow(&mut self, process: Index, wanted: usize) -> Result<()> {
        self.record(process)?.marks.remove(Marks::TRIMMED);
        let (size, quota) = (self.block(process)?.size(), self.block_quota(process)?);
        self.grant(process, size, wanted.min(quota))?;
        let policy = self.policy;
        self.block(process)?.divide(Need::default(), policy)
    }

    /// Resizes a block to `wanted`, or to as near that as leaves some memory for the others.
    fn grant(&mut self, process: Index, least: usize, wanted: usize) -> Result<()> {
        let old = self.block(process)?.size();
        let spare = (old + self.headroom(Some(process))?).checked_sub(least).ok_or(Error::Full)?;
        let most = least + if self.process_count() > 1 { spare / 2 } else { spare };
        let (owner, new) = (Owner::of(process, Role::Block), wanted.max(least).min(most));
        if new > old {
            self.set_size(owner, new)?;
        }
        if new != old {
            self.block(process)?.resize(new)?;
        }
        if new < old { self.set_size(owner, new) } else { Ok(()) }
    }

    pub(crate) fn collect(&mut self, process: Index, policy: Policy) -> Result<()> {
        let engine = self.app_of(process)?.engine as usize;
        let visitor = *self.visitors.get(engine).ok_or(Error::Fault)?;
        let mut block = self.block(process)?;
        block.collect(policy, visitor)?;
        let live = block.used_bytes();
        self.statistics.collections = self.statistics.collections.saturating_add(1);
        self.statistics.peak_live_bytes = self.statistics.peak_live_bytes.max(live as u32);
        // An urgent turn must not go on its first collection, before it has got to what woke it.
        if self.policy == Policy::Normal && !core::mem::take(&mut self.is_urgent) {
            self.charge(live / 4 * STEPS_PER_LIVE_WORD);
        }
        Ok(())
    }

    /// Collects a block and takes away its spare room. A block that is broken ends its own process.
    pub fn trim(&mut self, process: Index) -> Result<()> {
        self.record(process)?.marks.insert(Marks::TRIMMED);
        if self.collect(process, Policy::Normal).is_err() {
            return self.end(process, Reason::FAULT);
        }
        let is_unstarted = self.record(process)?.marks.contains(Marks::UNSTARTED);
        let block = self.block(process)?;
        let kept =
            block.least_size(Need::default()) + if is_unstarted { sizes::FIRST_ROOM } else { 0 };
        let least = kept.min(block.size());
        self.grant(process, least, least)
    }

    /// Collects the running process's block, and leaves it so many slots beyond a little working room.
    pub fn refit(&mut self, process: Index, spare: usize) -> Result<()> {
        self.trim(process)?;
        let size = self.block(process)?.size();
        self.grow(process, sizes::round_up(size + spare + sizes::WORKING_ROOM))
    }

    /// In bytes. A block that is already larger meets it when it is next collected.
    pub fn set_quota(&mut self, process: Index, quota: u32) -> Checked<()> {
        self.record(process).map(|record| record.quota = quota / 8)
    }

    /// Whether a process has a quota besides its app's.
    pub fn has_quota(&mut self, process: Index) -> bool {
        self.record(process).is_ok_and(|record| record.quota != u32::MAX / 8)
    }

    /// Notes that a process has begun to wait, and trims the one that has rested longest.
    pub(crate) fn rest(&mut self, process: Index) -> Result<()> {
        if self.state.resting.contains(&process) {
            return Ok(());
        }
        let shift = |carried, place: &mut Index| core::mem::replace(place, carried);
        let oldest = self.state.resting.iter_mut().fold(process, shift);
        let is_idle = |record: &mut Record| {
            record.life == Life::WAITING && !record.marks.contains(Marks::TRIMMED)
        };
        if self.record(oldest).is_ok_and(is_idle) {
            let block = self.block(oldest)?;
            let is_cheap = block.is_worth_collecting() || block.size() <= sizes::SMALL;
            let is_busy = block.collections() >= sizes::BUSY_COLLECTIONS;
            if is_cheap && !(is_busy && self.is_ample(oldest)?) {
                self.shed_mailbox(oldest)?;
                return self.trim(oldest);
            }
        }
        Ok(())
    }

    /// Gives a trimmed block some room, so that its turn does not start with a collection.
    pub(crate) fn rouse(&mut self, process: Index) -> Result<()> {
        let record = self.record(process)?;
        record.marks.remove(Marks::UNSTARTED);
        if !record.marks.contains(Marks::TRIMMED) {
            return Ok(());
        }
        let size = self.block(process)?.size();
        self.grow(process, sizes::round_up(size + sizes::WORKING_ROOM))
    }
}
