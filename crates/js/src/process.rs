//! Starts a process and runs it a slice at a time, finding room whenever it runs out.

use mote_heap::{Block, Need, Policy};
use mote_kernel::{Board, Failure, Statistics, Status};

use crate::machine::{Machine, Result, Root, Stop};
use crate::program::{Program, UnitId};
use crate::value::{constant, visit_stack};

/// What a process is lent for one slice. All that it keeps is in its memory.
pub struct Process<'a> {
    pub program: &'a Program<'a>,
    pub board: &'a mut dyn Board,
    pub statistics: &'a mut Statistics,
    /// Collects, and moves every object, at every allocation.
    pub stress: bool,
}

impl Process<'_> {
    /// Lays a new process out in `memory`.
    pub fn create(program: &Program, memory: &mut [u64]) -> core::result::Result<(), Failure> {
        create_block(memory, program.unit(UnitId::PACKAGE).globals.len()).map_err(failure)
    }

    /// Runs the process in `memory` until it has spent `reductions`, sleeps or ends.
    pub fn resume(&mut self, memory: &mut [u64], reductions: u32) -> Status {
        let budget = reductions.clamp(1, i32::MAX as u32) as i32;
        let mut fuel = budget;
        let outcome = Block::reopen(memory).map_err(Stop::from).and_then(|mut block| {
            let outcome = self.run(&mut block, &mut fuel);
            self.statistics.peak_bytes =
                self.statistics.peak_bytes.max(block.size_in_bytes() as u32);
            outcome
        });
        self.statistics.reductions += u64::from(budget.abs_diff(fuel));
        outcome.unwrap_or_else(|stop| Status::Failed(failure(stop)))
    }

    fn run(&mut self, block: &mut Block, fuel: &mut i32) -> Result<Status> {
        let mut outcome = self.lend(block, fuel, &|machine| machine.run())?;
        loop {
            let need = match outcome {
                Ok(status) => return Ok(status),
                Err(need) => need,
            };
            outcome = match self.make_room(block, fuel, need) {
                Ok(()) => self.lend(block, fuel, &|machine| machine.run_again())?,
                Err(Stop::Full) if is_recursion(block, need) => {
                    self.lend(block, fuel, &|machine| {
                        machine.throw_stack_overflow()?;
                        machine.run()
                    })?
                }
                Err(stop) => return Err(stop),
            };
        }
    }

    /// Does `work` on the block, or says what room it lacked.
    pub(crate) fn lend<T>(
        &mut self,
        block: &mut Block,
        fuel: &mut i32,
        work: &dyn Fn(&mut Machine) -> Result<T>,
    ) -> Result<core::result::Result<T, Need>> {
        let mut machine =
            Machine::new(block.parts(self.program.rom)?, self.program, self.board, *fuel)?;
        let outcome = work(&mut machine);
        machine.set_root(Root::Pc, machine.pc.to_word())?;
        let (top, used, need) =
            (machine.heap.top(), machine.stack_base - machine.frame, machine.need);
        *fuel = machine.fuel;
        block.record(top, used);
        match outcome {
            Err(Stop::Full) => Ok(Err(need)),
            outcome => outcome.map(Ok),
        }
    }

    pub(crate) fn make_room(
        &mut self,
        block: &mut Block,
        fuel: &mut i32,
        need: Need,
    ) -> Result<()> {
        let policy = if self.stress { Policy::Stress } else { Policy::Normal };
        let (collections, started) = (block.collections(), self.board.micros());
        let made = block.make_room(need, policy, visit_stack);
        if block.collections() != collections {
            clear_cache(block)?;
            let pause = self.board.micros().saturating_sub(started) as u32;
            let (live, size) = (block.used_bytes() as u32, block.size_in_bytes() as u32);
            self.statistics.record_collection(live, size, pause);
            *fuel = fuel.saturating_sub_unsigned(live / (4 * Machine::STEPS_PER_REDUCTION as u32));
        }
        Ok(made?)
    }
}

/// Memory that has gone on frames is the sign of runaway recursion, not of a leak or a huge object.
fn is_recursion(block: &Block, need: Need) -> bool {
    /// The frames of a few ordinary calls.
    const SHALLOW_BYTES: usize = 512;
    let wanted = block.used_bytes().saturating_add(need.heap_words.saturating_mul(4));
    block.stack_bytes() > SHALLOW_BYTES.max(wanted / 4)
}

pub fn create_block(memory: &mut [u64], globals: usize) -> Result<()> {
    let mut block = Block::create(memory, Root::FirstGlobal as usize + globals, constant::HOLE)?;
    block.parts(&[])?.heap.set(Root::Undefined.address(), constant::UNDEFINED)?;
    clear_cache(&mut block)
}

pub fn clear_cache(block: &mut Block) -> Result<()> {
    let parts = block.parts(&[])?;
    let used = Machine::REGISTER_REACH + crate::cache::Cache::MOST_SLOTS;
    parts.upper.iter_mut().skip(parts.stack_base).take(used).for_each(|slot| *slot = 0);
    Ok(())
}

pub fn failure(stop: Stop) -> Failure {
    match stop {
        Stop::Full | Stop::TooLarge => Failure::OutOfMemory,
        Stop::Throw => Failure::Uncaught,
        Stop::Fault | Stop::Entered | Stop::Unfinished => Failure::Fault,
    }
}
