//! Marks and compacts one block in place.
//!
//! Every word of a live object gets a mark, so an object's new address is the number of marks before
//! it. The dead are never visited.
//!
//! An ephemeron that is reached before its key *waits*: it takes the key's first word into its own
//! key field, and leaves there a pointer to itself. Marking the key undoes that for each waiter and
//! has it scanned again. So ephemerons need no room, and cost the same in whatever order they lie.

use core::cell::Cell;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::{Address, Header, Layout, StackVisitor, Word};

const CHUNK_WORDS: usize = 32;

/// The header of an ephemeron that is waiting for its key.
const WAITING: Word = Header::EPHEMERON.with_flags(1).0;

/// The side table's entry for 32 words.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Chunk {
    marks: u32,
    /// While marking, a slot of the stack of objects to scan. Then, where the first marked word goes.
    link: u32,
}

pub struct Collector<'a> {
    /// From the start of the block to its stack.
    words: &'a mut [Word],
    roots: Range<usize>,
    table: Table<'a>,
}

struct Table<'a> {
    chunks: &'a mut [Chunk],
    /// The words that objects lie in.
    objects: Range<usize>,
    pending: usize,
    /// The lowest marked object that found the stack full, and so has not been scanned.
    overflow: Option<usize>,
    /// Whether any ephemeron has had to wait.
    has_waiters: bool,
    /// Nothing before this moves.
    settled: usize,
}

impl<'a> Collector<'a> {
    pub fn new(
        words: &'a mut [Word],
        roots: Range<usize>,
        top: usize,
        scratch: &'a mut [u64],
    ) -> Option<Self> {
        let chunks: &mut [Chunk] = bytemuck::must_cast_slice_mut(scratch);
        let chunks = chunks.get_mut(..top.div_ceil(CHUNK_WORDS))?;
        chunks.fill(Chunk::zeroed());
        let table = Table {
            chunks,
            objects: roots.end..top,
            pending: 0,
            overflow: None,
            has_waiters: false,
            settled: 0,
        };
        Some(Collector { words, roots, table })
    }

    /// Gives the new top of the heap. With `displace`, it leaves a gap before the objects that is
    /// just wide enough to move them all up, if there is room; the next collection moves them all down.
    pub fn run(
        mut self,
        stack: &mut [u64],
        visitor: StackVisitor,
        displace: bool,
    ) -> Option<usize> {
        self.mark(stack, visitor)?;
        let objects = self.table.objects.clone();
        let live =
            self.table.chunks.iter().map(|chunk| chunk.marks.count_ones() as usize).sum::<usize>();
        let can_displace = displace && objects.end < self.words.len();
        let start = if can_displace { (objects.end + 1).checked_sub(live)? } else { objects.start };
        self.table.plan(start);

        let table = &self.table;
        visitor(stack, &mut |word| table.forward(word));
        self.words
            .get_mut(self.roots.clone())?
            .iter_mut()
            .for_each(|root| *root = table.forward(*root));
        self.compact()?;
        if start != objects.start && start + live <= self.words.len() {
            self.words.copy_within(objects.start..objects.start + live, start);
        }
        Some(start + live)
    }

    /// Each overflow of the stack costs a pass over the heap, but it takes a 32nd of the heap's words
    /// in newly marked objects to cause one, so the number of passes has a small bound.
    fn mark(&mut self, stack: &mut [u64], visitor: StackVisitor) -> Option<()> {
        let (words, table) =
            (Cell::from_mut(&mut *self.words).as_slice_of_cells(), &mut self.table);
        let mut trace = |word| {
            table.discover(words, word);
            table.drain(words);
            word
        };
        for root in words.get(self.roots.clone())? {
            trace(root.get());
        }
        visitor(stack, &mut trace);

        while let Some(mut from) = table.overflow.take() {
            while let Some(at) = table.next_marked(from) {
                table.scan(words, at);
                table.drain(words);
                from = at + size_of_object(words.get(at)?.get());
            }
        }
        Some(())
    }

    // Firmware builds this crate for speed, which inlining into one built for size would undo.
    #[inline(never)]
    fn compact(&mut self) -> Option<()> {
        let table = &self.table;
        let (mut from, mut to) = (table.objects.start, table.objects.start);
        while let Some(start) = table.next_marked(from) {
            from = table.next_unmarked(start);
            let mut run = self.words.get_mut(start..from)?;
            while let [first, ..] = *run {
                if let Some(fields) = record_fields(first) {
                    let fields = run.split_off_mut(..1 + fields)?.iter_mut().skip(1);
                    fields.for_each(|word| table.update(word));
                    continue;
                }
                let object = run.split_off_mut(..size_of_object(first))?;
                match Header::of(first) {
                    Some(header) if !header.holds_words() => {}
                    Some(header) if header.is(Layout::Weak) => {
                        object.iter_mut().for_each(|word| *word = table.forward_weak(*word));
                    }
                    Some(Header(WAITING)) => {
                        object.copy_from_slice(&[
                            Header::EPHEMERON.0,
                            Word::CLEARED,
                            Word::CLEARED,
                        ]);
                    }
                    _ => object.iter_mut().for_each(|word| table.update(word)),
                }
            }
            if to < start {
                self.words.copy_within(start..from, to);
            }
            to += from - start;
        }
        Some(())
    }
}

impl Table<'_> {
    /// Where `word` points, if that is an object of this heap.
    #[inline(always)]
    fn target(&self, word: Word) -> Option<usize> {
        let at = word.address().index();
        (word.is_pointer() && at >= self.objects.start && at < self.objects.end).then_some(at)
    }

    #[inline(always)]
    fn is_marked(&self, at: usize) -> bool {
        self.chunks
            .get(at / CHUNK_WORDS)
            .is_some_and(|chunk| chunk.marks >> (at % CHUNK_WORDS) & 1 != 0)
    }

    #[cfg_attr(feature = "fast", inline(always))]
    #[cfg_attr(not(feature = "fast"), inline(never))]
    fn discover(&mut self, words: &[Cell<Word>], word: Word) {
        let Some(at) = self.target(word) else { return };
        let Some(chunk) = self.chunks.get_mut(at / CHUNK_WORDS) else { return };
        let bit = at % CHUNK_WORDS;
        let Some(first) = words.get(at).filter(|_| chunk.marks >> bit & 1 == 0) else { return };
        match record_fields(first.get()) {
            Some(fields) if bit + fields < CHUNK_WORDS => {
                chunk.marks |= u32::MAX >> (CHUNK_WORDS - 1 - fields) << bit;
                self.schedule(at);
            }
            _ => self.discover_any(words, at, first),
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn discover_any(&mut self, words: &[Cell<Word>], at: usize, first: &Cell<Word>) {
        if self.has_waiters {
            self.wake(words, at, first);
        }
        let first = first.get();
        self.set_marks(at, size_of_object(first));
        if has_strong_words(first) {
            self.schedule(at);
        }
    }

    #[cfg_attr(feature = "fast", inline(always))]
    #[cfg_attr(not(feature = "fast"), inline(never))]
    fn schedule(&mut self, at: usize) {
        match self.chunks.get_mut(self.pending) {
            Some(chunk) => {
                chunk.link = at as u32;
                self.pending += 1;
            }
            None => self.overflow = Some(self.overflow.map_or(at, |lowest| lowest.min(at))),
        }
    }

    #[inline(always)]
    fn set_marks(&mut self, at: usize, mut count: usize) {
        let (mut index, mut bit) = (at / CHUNK_WORDS, at % CHUNK_WORDS);
        while let Some(chunk) = self.chunks.get_mut(index) {
            if bit + count <= CHUNK_WORDS {
                chunk.marks |= u32::MAX >> (CHUNK_WORDS - count) << bit;
                return;
            }
            chunk.marks |= u32::MAX << bit;
            (index, bit, count) = (index + 1, 0, count - (CHUNK_WORDS - bit));
        }
    }

    #[cfg_attr(feature = "fast", inline(always))]
    #[cfg_attr(not(feature = "fast"), inline(never))]
    fn scan(&mut self, words: &[Cell<Word>], at: usize) {
        let Some(first) = words.get(at).map(Cell::get) else { return };
        let contents = match record_fields(first) {
            Some(fields) => at + 1..at + 1 + fields,
            None if !has_strong_words(first) => return,
            None if is_ephemeron(first) && self.must_wait(words, at) => return,
            None => at..at + size_of_object(first),
        };
        for word in words.get(contents).unwrap_or_default() {
            self.discover(words, word.get());
        }
    }

    /// Has the ephemeron wait, unless its key is known to be alive.
    #[cold]
    fn must_wait(&mut self, words: &[Cell<Word>], at: usize) -> bool {
        let Some([header, key, ..]) = words.get(at..) else { return true };
        if header.get() == WAITING {
            return true;
        }
        let unmarked = self.target(key.get()).filter(|&key| !self.is_marked(key));
        let Some(first) = unmarked.and_then(|key| words.get(key)) else { return false };
        key.set(first.replace(key.get().moved_to(Address(at as u32))));
        header.set(WAITING);
        self.has_waiters = true;
        true
    }

    /// Gives the object at `at` back its `first` word, and its waiters their key.
    #[inline(never)]
    fn wake(&mut self, words: &[Cell<Word>], at: usize, first: &Cell<Word>) {
        while let Some(waiter) = self.target(first.get())
            && let Some([header, key, ..]) = words.get(waiter..)
            && header.get() == WAITING
        {
            first.set(key.replace(first.get().moved_to(Address(at as u32))));
            header.set(Header::EPHEMERON.0);
            self.schedule(waiter);
        }
    }

    #[inline(never)]
    fn drain(&mut self, words: &[Cell<Word>]) {
        while let Some(chunk) = self.chunks.get(self.pending.wrapping_sub(1)) {
            self.pending -= 1;
            self.scan(words, chunk.link as usize);
        }
    }

    #[inline]
    fn next_marked(&self, from: usize) -> Option<usize> {
        self.next_bit(from, 0)
    }

    #[inline]
    fn next_unmarked(&self, from: usize) -> usize {
        self.next_bit(from, u32::MAX).unwrap_or(self.chunks.len() * CHUNK_WORDS)
    }

    #[cfg_attr(feature = "fast", inline(always))]
    #[cfg_attr(not(feature = "fast"), inline(never))]
    fn next_bit(&self, from: usize, invert: u32) -> Option<usize> {
        let mut index = from / CHUNK_WORDS;
        let mut bits = (self.chunks.get(index)?.marks ^ invert) & u32::MAX << (from % CHUNK_WORDS);
        while bits == 0 {
            index += 1;
            bits = self.chunks.get(index)?.marks ^ invert;
        }
        Some(index * CHUNK_WORDS + bits.trailing_zeros() as usize)
    }

    /// Decides where each chunk's live words go, the first of them to `start`.
    fn plan(&mut self, start: usize) {
        let mut next = start as u32;
        for chunk in self.chunks.iter_mut() {
            chunk.link = next;
            next += chunk.marks.count_ones();
        }
        let first = self.objects.start;
        self.settled = if start == first { self.next_unmarked(first) } else { first };
    }

    #[cfg_attr(feature = "fast", inline(always))]
    #[cfg_attr(not(feature = "fast"), inline(never))]
    fn forward(&self, word: Word) -> Word {
        let at = word.address().index();
        match self.chunks.get(at / CHUNK_WORDS) {
            Some(chunk) if word.is_pointer() && at >= self.settled => {
                let before = chunk.marks & !(u32::MAX << (at % CHUNK_WORDS));
                word.moved_to(Address(chunk.link + before.count_ones()))
            }
            _ => word,
        }
    }

    #[inline(always)]
    fn update(&self, word: &mut Word) {
        if word.address().index().wrapping_sub(self.settled)
            < self.objects.end.saturating_sub(self.settled)
        {
            *word = self.forward(*word);
        }
    }

    fn forward_weak(&self, word: Word) -> Word {
        match self.target(word) {
            Some(at) if !self.is_marked(at) => Word::CLEARED,
            _ => self.forward(word),
        }
    }
}

/// Most objects are records, and `fast` has direct paths for them. An ephemeron is not one here, nor
/// is a key that has waiters.
#[inline(always)]
fn record_fields(first: Word) -> Option<usize> {
    let is_record = first.0 as u8 == Header::record(0, 0).0.0 as u8;
    (cfg!(feature = "fast") && is_record).then(|| Header(first).fields())
}

/// In words, given the first of them.
#[inline(always)]
fn size_of_object(first: Word) -> usize {
    Header::of(first).map_or(2, Header::size)
}

#[inline(always)]
fn has_strong_words(first: Word) -> bool {
    Header::of(first).is_none_or(|header| header.holds_words() && !header.is(Layout::Weak))
}

#[inline(always)]
fn is_ephemeron(first: Word) -> bool {
    Header(first).with_flags(0) == Header::EPHEMERON
}
