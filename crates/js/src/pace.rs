//! Lets an instruction pause in the middle of long work, such as copying a large array.
//!
//! The instruction stops with [`Cause::Unfinished`], and later runs again from its start. Nothing else
//! in the process has run meanwhile, so it comes to the same tasks, less any that the cache now spares
//! it. A journal says which each was and how far it has got. The journal is a root, and lasts until the instruction ends.

use core::ops::ControlFlow::{self, Break, Continue};
use core::ops::Range;

use mote_heap::{Address, Header, Layout, Word};

use crate::machine::{Cause, Machine, Result, Root, Stop};
use crate::value::{boxed, constant};

/// How many items of some work one reduction pays for.
#[derive(Clone, Copy, Debug)]
pub struct Pace(usize);

impl Pace {
    /// Words or units that are copied, filled or compared in bulk.
    pub const BULK: Pace = Pace(32);
    /// Items that are looked at one by one.
    pub const SCAN: Pace = Pace(8);
    /// Items that are hashed or looked up.
    pub const SEARCH: Pace = Pace(2);

    /// Whether so many items may be paused among.
    pub const fn is_long(self, items: usize) -> bool {
        items > self.piece()
    }

    /// Whether so many items cost no reduction.
    pub const fn is_free(self, items: usize) -> bool {
        items < self.0
    }

    const fn piece(self) -> usize {
        self.0 * Machine::STEPS_PER_CALL / Machine::STEPS_PER_REDUCTION
    }
}

/// Does some of a task's items. It is handed the word that the last piece gave.
pub type Piece<'p> =
    &'p mut dyn FnMut(&mut Machine, Word, Range<usize>) -> Result<ControlFlow<Word, Word>>;

/// An instruction with more long tasks than this does the rest without a pause.
const MOST_TASKS: usize = 8;
/// A task's entry is its identity, the items done, and its latest word.
const ENTRY: usize = IDENTITY + 2;
/// Its number of items, what it seeks, and its first word.
const IDENTITY: usize = 3;

/// How many long tasks the running instruction has come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tasks(usize);

impl Tasks {
    /// For work between instructions, which leaves the journal alone.
    pub const UNPAUSED: Tasks = Tasks(MOST_TASKS);
}

impl Machine<'_> {
    /// Goes through `items` in pieces, until one breaks off. A piece must be harmless to repeat if
    /// it fails, and the task must not be seen to have happened until it is [forgotten](Self::forget_tasks).
    pub fn fold_paced(
        &mut self,
        pace: Pace,
        items: usize,
        first: Word,
        piece: Piece,
    ) -> Result<Word> {
        if pace.is_long(items) {
            self.fold_in_journal(pace, items, [Word::ZERO, first], piece)
        } else {
            self.fold_at_once(pace, items, first, piece)
        }
    }

    /// The same for a search with no known end, whose pieces depend on what is `sought`.
    pub fn search_paced(&mut self, sought: Word, first: Word, piece: Piece) -> Result<Word> {
        // One that cannot pause is charged for all its items, and the heap bounds how many there are.
        let can_pause = self.tasks != Tasks::UNPAUSED;
        let items = if can_pause { Word::MAX_INT as usize } else { self.heap.top().index() };
        self.fold_in_journal(Pace::SEARCH, items, [sought, first], piece)
    }

    fn fold_at_once(
        &mut self,
        pace: Pace,
        items: usize,
        first: Word,
        piece: Piece,
    ) -> Result<Word> {
        self.fuel = self.fuel.saturating_sub_unsigned((items / pace.0) as u32);
        let (Continue(word) | Break(word)) = piece(self, first, 0..items)?;
        Ok(word)
    }

    fn fold_in_journal(
        &mut self,
        pace: Pace,
        items: usize,
        [sought, first]: [Word; 2],
        piece: Piece,
    ) -> Result<Word> {
        if self.tasks.0 == MOST_TASKS {
            return self.fold_at_once(pace, items, first, piece);
        }
        let entry = self.next_task([Word::count(items), sought, first])?;
        loop {
            let [done, word] = self.heap.array(entry + IDENTITY)?;
            let (start, end) = (done.to_count(), items.min(done.to_count() + pace.piece()));
            if start == items {
                return Ok(word);
            }
            let (done, word) = match piece(self, word, start..end)? {
                Continue(word) => (end, word),
                Break(word) => (items, word),
            };
            self.heap.write(entry + IDENTITY, &[Word::count(done), word])?;
            self.charge(Self::STEPS_PER_CALL);
            if done < items && self.fuel <= 0 {
                return Err(self.stop(Cause::Unfinished));
            }
        }
    }

    pub fn paced(
        &mut self,
        pace: Pace,
        items: usize,
        piece: &mut dyn FnMut(&mut Machine, Range<usize>) -> Result<()>,
    ) -> Result<()> {
        let mut piece =
            |machine: &mut Machine, word, range| piece(machine, range).map(|()| Continue(word));
        self.fold_paced(pace, items, Word::ZERO, &mut piece).map(drop)
    }

    /// How many of `items` pass a test.
    pub fn count_paced(
        &mut self,
        items: usize,
        test: &dyn Fn(&Machine, usize) -> Result<bool>,
    ) -> Result<usize> {
        let count =
            self.fold_paced(Pace::SCAN, items, Word::ZERO, &mut |machine, count, mut range| {
                let count = range.try_fold(count.to_count(), |sum, item| {
                    Ok::<_, Stop>(sum + usize::from(test(machine, item)?))
                })?;
                Ok(Continue(Word::count(count)))
            })?;
        Ok(count.to_count())
    }

    /// As [`Heap::allocate`](mote_heap::Heap::allocate), for an object of any size. Say if the work of
    /// writing it [is long](Pace::is_long): then the instruction gets the same object when it runs
    /// again, with whatever it had written there.
    pub fn allocate_paced(
        &mut self,
        header: Header,
        fill: Word,
        writing_is_long: bool,
    ) -> Result<Address> {
        let words = header.size() - 1;
        if !writing_is_long && !Pace::BULK.is_long(words) || header == Header::TOO_LARGE {
            return self.heap.allocate(header, fill);
        }
        let object = self.fold_in_journal(
            Pace::BULK,
            words,
            [Word::ZERO, Word::count(header.items())],
            &mut |machine, mut object, range| {
                if range.start == 0 {
                    // The collector must not read words that are yet to be filled.
                    object = boxed(machine.heap.reserve(1 + words)?.0);
                    machine.set_word(object.address(), Header::new(Layout::Limbs, words).0)?;
                }
                machine.heap.fill(object.address() + 1 + range.start, range.len(), fill)?;
                Ok(Continue(object))
            },
        )?;
        self.set_word(object.address(), header.0)?;
        Ok(object.address())
    }

    /// The two runs do not overlap.
    pub fn copy_paced(&mut self, from: Address, to: Address, words: usize) -> Result<()> {
        self.paced(Pace::BULK, words, &mut |machine, range| {
            machine.heap.copy(from + range.start, to + range.start, range.len())
        })
    }

    pub fn fill_paced(&mut self, at: Address, words: usize, fill: Word) -> Result<()> {
        self.paced(Pace::BULK, words, &mut |machine, range| {
            machine.heap.fill(at + range.start, range.len(), fill)
        })
    }

    /// Drops the tasks since `self.tasks` was `earlier`. That is for tasks whose result has taken
    /// effect, so that the instruction would not come to them if it ran again.
    pub fn forget_tasks(&mut self, earlier: Tasks) -> Result<()> {
        if self.tasks != earlier {
            self.tasks = earlier;
            self.clear_journal_from(earlier)?;
        }
        Ok(())
    }

    /// Drops the journal, as must be done if anything that its tasks go over may have changed.
    #[inline(always)]
    pub fn restart_instruction(&mut self) -> Result<()> {
        self.set_root(Root::Journal, constant::HOLE)
    }

    /// Whether an instruction has been left unfinished.
    pub fn has_journal(&self) -> bool {
        self.root(Root::Journal) != Ok(constant::HOLE)
    }

    /// The entry of the next task, which starts afresh unless it is the one that was there before.
    fn next_task(&mut self, identity: [Word; IDENTITY]) -> Result<Address> {
        if !self.has_journal() {
            let journal =
                self.heap.allocate(Header::new(Layout::Vector, MOST_TASKS * ENTRY), Word::ZERO)?;
            self.set_root(Root::Journal, boxed(journal))?;
        }
        let entry = self.entry(self.tasks)?;
        if self.heap.array(entry)? != identity {
            self.clear_journal_from(self.tasks)?;
            let [items, sought, first] = identity;
            self.heap.write(entry, &[items, sought, first, Word::ZERO, first])?;
        }
        self.tasks.0 += 1;
        Ok(entry)
    }

    fn entry(&self, task: Tasks) -> Result<Address> {
        Ok(self.root(Root::Journal)?.address() + 1 + task.0 * ENTRY)
    }

    fn clear_journal_from(&mut self, task: Tasks) -> Result<()> {
        self.heap.fill(self.entry(task)?, (MOST_TASKS - task.0) * ENTRY, Word::ZERO)
    }
}
