mod limits;
mod power_cuts;
mod wear;

use std::ops::Range;

use fastrand::Rng;
use mote_store::memory::{LINE, Memory, Patch, SPARE_RECORDS, capacity};
use mote_store::testing::Unreliable;
use mote_store::{Error, Flash, Result};

use crate::finish;

type Lines = Vec<[u8; LINE]>;

#[derive(Clone, Copy, Debug)]
enum Step {
    Write(Patch),
    WriteAndCommit(Patch),
    WriteThrough(Patch),
    Commit,
    Abort,
    Reserve(usize),
}

/// All but the first page and the last, which the memory must leave alone.
fn pages(flash: &impl Flash) -> Range<usize> {
    1..flash.mapped().len() / flash.page_size() - 1
}

fn flash_for<const PAGE: usize, const WORD: usize>(pages: usize) -> Unreliable<PAGE, WORD> {
    Unreliable::new(pages + 2)
}

fn boot<F: Flash, T>(
    flash: &mut F,
    lines: usize,
    work: impl FnOnce(&mut Memory, &mut F) -> T,
) -> T {
    work(&mut Memory::mount(flash, pages(flash), &mut vec![0; lines]).unwrap(), flash)
}

fn read(memory: &mut Memory, flash: &mut impl Flash) -> Lines {
    (0..memory.lines()).map(|line| *memory.line(flash.mapped(), line)).collect()
}

fn whole_line(line: usize, value: u32) -> Patch {
    Patch { bytes: bytemuck::cast([value; LINE / 4]), mask: !0, line: line as u32 }
}

impl Step {
    fn call(self, memory: &mut Memory, flash: &mut impl Flash) -> Result {
        match self {
            Step::Write(patch) => memory.write(flash, &patch, false),
            Step::WriteAndCommit(patch) => memory.write(flash, &patch, true),
            Step::WriteThrough(patch) => memory.write_through(flash, &patch),
            Step::Commit => memory.commit(flash),
            Step::Abort => memory.abort(flash),
            Step::Reserve(records) => memory.reserve(flash, records),
        }
    }

    fn take(self, memory: &mut Memory, flash: &mut impl Flash) -> Result {
        finish(|| {
            let (erases, outcome) = (memory.counts().erases, self.call(memory, flash));
            assert!(memory.counts().erases <= erases + 1, "{self:?} erased two pages");
            outcome
        })
    }

    fn random(random: &mut Rng, lines: usize) -> Step {
        // A few lines are busy, so that groups and writes through them meet.
        let among = if random.bool() { lines } else { lines.min(3) };
        let mut patch = whole_line(random.usize(..among), 0);
        match random.u8(..8) {
            0 => {}
            // Bytes that look like blank flash.
            1 => patch.bytes = [0xff; LINE],
            // These often change nothing, in one version of the line or in both.
            2..4 => (patch.bytes[0], patch.mask) = (random.u8(..2), 1),
            _ => {
                random.fill(&mut patch.bytes);
                patch.mask = random.u32(..);
            }
        }
        match random.u8(..20) {
            0..10 => Step::Write(patch),
            10..12 => Step::WriteAndCommit(patch),
            12..15 => Step::WriteThrough(patch),
            15 | 16 => Step::Commit,
            17 => Step::Abort,
            _ => Step::Reserve(random.usize(..2 * lines + SPARE_RECORDS)),
        }
    }
}

#[derive(Clone, Debug)]
struct Model {
    committed: Lines,
    newest: Lines,
}

impl Model {
    fn new(lines: Lines) -> Self {
        Model { committed: lines.clone(), newest: lines }
    }

    fn take(&mut self, step: Step) {
        let apply = |lines: &mut Lines, Patch { bytes, mask, line }| {
            for byte in (0..LINE).filter(|byte| mask & 1 << byte != 0) {
                lines[line as usize][byte] = bytes[byte];
            }
        };
        match step {
            Step::Write(patch) => apply(&mut self.newest, patch),
            Step::WriteAndCommit(patch) => {
                apply(&mut self.newest, patch);
                self.take(Step::Commit);
            }
            Step::WriteThrough(patch) => {
                apply(&mut self.newest, patch);
                apply(&mut self.committed, patch);
            }
            Step::Commit => self.committed.clone_from(&self.newest),
            Step::Abort => self.newest.clone_from(&self.committed),
            Step::Reserve(_) => {}
        }
    }

    /// Has the memory take the step too, and compares the two.
    fn check(&mut self, step: Step, memory: &mut Memory, flash: &mut impl Flash) -> Result {
        let (room, outcome) = (memory.room(), step.take(memory, flash));
        match (outcome, step) {
            (Ok(()), _) => self.take(step),
            (Err(Error::Full), Step::Write(_)) => assert_eq!(room, 0),
            (Err(Error::Full), Step::WriteThrough(_)) => assert!(room < 2),
            (Err(Error::Flash), _) => return outcome,
            (Err(error), _) => panic!("{step:?}: {error}"),
        }
        assert_eq!(read(memory, flash), self.newest, "after {step:?}");
        outcome
    }
}

fn agrees_with_a_model<const PAGE: usize, const WORD: usize>(pages: usize, boots: usize) {
    let (mut flash, mut random) = (flash_for::<PAGE, WORD>(pages), Rng::with_seed(1));
    let lines = capacity(&flash, pages).min(100);
    let (mut model, mut refused) = (Model::new(vec![[0; LINE]; lines]), 0);
    for _ in 0..boots {
        flash = flash.restored();
        assert_eq!(boot(&mut flash, lines, read), model.committed);
        model.take(Step::Abort);
        boot(&mut flash, lines, |memory, flash| {
            for _ in 0..random.usize(..20_000 / boots) {
                let step = Step::random(&mut random, lines);
                refused += usize::from(model.check(step, memory, flash).is_err());
            }
        });
    }
    assert!(refused > 0 || PAGE > 1024, "no group was ever full");
    assert!(flash.wear[1] > 1, "the ring never went round");
    assert_eq!((flash.wear[0], flash.wear[pages + 1]), (0, 0));
}

#[test]
fn random_steps_with_and_without_resets_agree_with_a_model() {
    agrees_with_a_model::<256, 1>(7, 200);
    agrees_with_a_model::<256, 32>(12, 200);
    agrees_with_a_model::<512, 16>(3, 200);
    agrees_with_a_model::<1024, 4>(2, 200);
    agrees_with_a_model::<1024, 8>(9, 100);
    agrees_with_a_model::<{ 128 << 10 }, 32>(2, 10);
}
