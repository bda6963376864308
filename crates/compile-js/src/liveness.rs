//! Where each register holds a value that may yet be read.
//!
//! Step `i` reads its inputs at moment `2i` and writes its output at `2i + 1`.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::ir::{Code, Register};

/// A function with no more blocks than this gets exact lifetimes.
const FEW_BLOCKS: usize = 1024;

/// Ascending spans of moments, with both ends included, that neither overlap nor touch.
#[derive(Clone, Debug, Default)]
pub struct Lifetime(SmallVec<[(u32, u32); 2]>);

impl Lifetime {
    pub fn start(&self) -> Option<u32> {
        self.0.first().map(|&(start, _)| start)
    }

    pub fn duration(&self) -> u32 {
        self.0.iter().map(|(start, end)| end - start + 1).sum()
    }

    fn meets(&self, (start, end): (u32, u32)) -> bool {
        let first = self.0.partition_point(|&(_, its_end)| its_end < start);
        self.0.get(first).is_some_and(|&(its_start, _)| its_start <= end)
    }

    pub fn contains(&self, moment: u32) -> bool {
        self.meets((moment, moment))
    }

    /// `moments` ascend.
    pub fn contains_any(&self, moments: &[u32]) -> bool {
        self.0.iter().any(|&(start, end)| {
            moments.get(moments.partition_point(|&it| it < start)).is_some_and(|&it| it <= end)
        })
    }

    pub fn overlaps(&self, other: &Lifetime) -> bool {
        let (few, many) = if self.0.len() < other.0.len() { (self, other) } else { (other, self) };
        few.0.iter().any(|&span| many.meets(span))
    }

    /// Takes in a lifetime that it does not overlap.
    pub fn absorb(&mut self, mut other: Lifetime) {
        if self.0.len() < other.0.len() {
            std::mem::swap(self, &mut other);
        }
        for (start, end) in other.0 {
            let at = self.0.partition_point(|&(its_start, _)| its_start < start);
            match self.0[..at].last_mut() {
                Some((_, before)) if *before + 1 == start => *before = end,
                _ => self.0.insert(at, (start, end)),
            }
        }
    }
}

/// Ascending. Most registers are written once and read once.
type Moments = SmallVec<[u32; 4]>;

pub struct Liveness {
    pub lifetimes: Vec<Lifetime>,
    /// The moments at which each register is written.
    pub writes: Vec<Moments>,
}

/// Steps that run one after another, under one handler.
#[derive(Default)]
struct Block {
    first: u32,
    last: u32,
    predecessors: SmallVec<[usize; 2]>,
    /// The blocks whose handler this is. Any of their steps may come here.
    throwers: Vec<usize>,
}

impl Liveness {
    /// Walks back from each read to the writes that reach it.
    pub fn of(code: &Code) -> Self {
        let (blocks, block_of) = split_blocks(code);
        let regions = regions(&blocks);
        let (mut reads, mut writes) =
            (vec![Moments::new(); code.registers], vec![Moments::new(); code.registers]);
        for (moment, step) in (0..).step_by(2).zip(&code.steps) {
            step.for_each_input(|input| reads[input].push(moment));
            step.output().into_iter().for_each(|output| writes[output].push(moment + 1));
        }
        // For each block, the last register that was found to be live on entering it.
        let mut entered = vec![usize::MAX; blocks.len()];
        let (mut pending, mut spans) = (Vec::new(), Vec::new());
        let mut lifetime = |register: usize| {
            let writes: &[u32] = &writes[register];
            if let (&[write], [first, .., last] | [first @ last]) = (writes, &reads[register][..])
                && write < *first
                && block_of[write as usize / 2] == block_of[*last as usize / 2]
            {
                return Lifetime(smallvec![(write, *last)]);
            }
            spans.extend(writes.iter().map(|&write| (write, write)));
            pending.extend(
                reads[register].iter().map(|&read| (block_of[read as usize / 2], read, true)),
            );
            while let Some((mut index, mut end, stops_at_write)) = pending.pop() {
                if let Some(region) = regions.get(index) {
                    let (first, last) = (blocks[region.start].first, blocks[region.end - 1].last);
                    if writes
                        .get(writes.partition_point(|&it| it < first))
                        .is_none_or(|&it| it > last)
                    {
                        (index, end) = (region.start, last);
                    }
                }
                let block = &blocks[index];
                let write = writes[..writes.partition_point(|&it| it <= end)].last();
                let write = write.filter(|&&it| stops_at_write && it >= block.first);
                spans.push((write.map_or(block.first, |&it| it), end));
                if write.is_none() && std::mem::replace(&mut entered[index], register) != register {
                    pending
                        .extend(block.predecessors.iter().map(|&it| (it, blocks[it].last, true)));
                    pending.extend(block.throwers.iter().map(|&it| (it, blocks[it].last, false)));
                }
            }
            spans.sort_unstable_by_key(|&(start, _)| start);
            spans.dedup_by(|next, kept| {
                let joins = next.0 <= kept.1 + 1;
                if joins {
                    kept.1 = kept.1.max(next.1);
                }
                joins
            });
            Lifetime(spans.drain(..).collect())
        };
        Liveness { lifetimes: (0..code.registers).map(&mut lifetime).collect(), writes }
    }

    /// Whether it may be read before it is written.
    pub fn is_live_on_entry(&self, register: Register) -> bool {
        self.lifetimes[register].start() == Some(0)
    }
}

/// For each block of a long function, a run of blocks around it that is entered only at its start.
/// A register that is live in one and not written there is taken to be live all through it, which
/// spares each of thousands of variables a visit to every block.
fn regions(blocks: &[Block]) -> Vec<Range<usize>> {
    let mut regions = Vec::new();
    while blocks.len() > FEW_BLOCKS && regions.len() < blocks.len() {
        let start = regions.len();
        let (mut end, mut latest_source) = (start + 1, start);
        for (index, block) in blocks.iter().enumerate().skip(end).take(blocks.len().isqrt()) {
            let sources = || block.predecessors.iter().chain(&block.throwers).copied();
            if sources().any(|source| source < start) {
                break;
            }
            latest_source = sources().fold(latest_source, usize::max);
            if latest_source <= index {
                end = index + 1;
            }
        }
        regions.resize(end, start..end);
    }
    regions
}

/// The blocks, and the block of each step.
fn split_blocks(code: &Code) -> (Vec<Block>, Vec<usize>) {
    let (mut blocks, mut block_of) = (Vec::<Block>::new(), Vec::with_capacity(code.steps.len()));
    let mut open_under = None;
    for (moment, step) in (0..).step_by(2).zip(&code.steps) {
        match blocks.last_mut() {
            Some(block) if open_under == Some(step.handler) && step.label().is_none() => {
                block.last = moment + 1
            }
            _ => blocks.push(Block { first: moment, last: moment + 1, ..Block::default() }),
        }
        block_of.push(blocks.len() - 1);
        open_under = (step.continues() && step.target().is_none()).then_some(step.handler);
    }
    let places = code.label_places();
    for index in 0..blocks.len() {
        let last = &code.steps[blocks[index].last as usize / 2];
        if let Some(next) = blocks.get_mut(index + 1).filter(|_| last.continues()) {
            next.predecessors.push(index);
        }
        if let Some(target) = last.target() {
            blocks[block_of[places[target]]].predecessors.push(index);
        }
        if let Some(handler) = last.handler {
            blocks[block_of[places[handler]]].throwers.push(index);
        }
    }
    (blocks, block_of)
}
