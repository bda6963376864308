//! Runs a process for one turn, finding room whenever it runs out.

use mote_heap::{Error, StackVisitor, Word};
use mote_isa::beam::term::NIL;
use mote_isa::beam::{Helper, Native};
use mote_kernel::{App, Board, Failure, FindReceiver, Index, Kernel, Priority, Reason, Refusal};

use crate::context::{begin, room_to_begin, visit_stack};
use crate::interpreter::Pause;
use crate::machine::{Machine, Registers, XRegisters};
use crate::program::Program;
use crate::requests::Request;
use crate::stop::{OrStop, Result, Stop};
use crate::terms::{Root, Terms};

/// What an x register holds before it is written.
const UNSET: Word = Word::int(-1);
/// How many reductions a turn may overrun by and still have more requests served. Only a call or a jump
/// looks at the fuel, and a row of requests need have neither among them.
const MOST_OVERRUN: i32 = 500;

/// What a process is lent for one turn. All that it keeps is in the kernel's buffer.
pub struct Process<'a, 'k> {
    pub(crate) program: &'a Program<'a>,
    pub(crate) kernel: &'a mut Kernel<'k>,
    pub(crate) board: &'a mut dyn Board,
    pub(crate) index: Index,
    x: XRegisters,
    /// It finds none, unless it is set.
    pub find_receiver: FindReceiver<'a, 'a>,
}

/// Why [`Process::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Its reductions ran out, or it has ended.
    Over,
    /// It has nothing to do, until this time if any.
    Wait(Option<u64>),
}

impl<'a, 'k> Process<'a, 'k> {
    pub const STACK_VISITOR: StackVisitor = visit_stack;

    #[inline(always)]
    pub fn new(
        program: &'a Program<'a>,
        kernel: &'a mut Kernel<'k>,
        board: &'a mut dyn Board,
        index: Index,
    ) -> Self {
        let find_receiver = &|_, _: &_| Err(Refusal::NoReceiver);
        Process { program, kernel, board, index, x: [UNSET; _], find_receiver }
    }

    /// Starts an app's first process.
    pub fn start(program: &Program, kernel: &mut Kernel, app: App) -> mote_kernel::Result<Index> {
        kernel.require_listener(app)?;
        let first = kernel.spawn(app, u32::MAX, Priority::Normal, Root::COUNT, NIL)?;
        kernel.make_room(first, room_to_begin(1), &mut mote_kernel::NoBoard)?;
        let has_begun = begin(&mut kernel.open(first)?.0, program.entry(Helper::Main), &[NIL]);
        has_begun.map(|()| first).ok_or(Error::Fault)
    }

    /// Runs on the kernel's fuel.
    pub fn run(&mut self) -> Turn {
        self.run_until_stop().unwrap_or_else(|stop| {
            let reason = match stop {
                // That is how OTP ends a process that passes its `max_heap_size`.
                Stop::OutOfMemory if self.kernel.has_quota(self.index) => Reason::KILLED,
                Stop::OutOfMemory => Reason::OUT_OF_MEMORY,
                Stop::Uncaught => Reason::plain(Failure::Uncaught),
                _ => Reason::FAULT,
            };
            _ = self.kernel.end(self.index, reason);
            Turn::Over
        })
    }

    fn run_until_stop(&mut self) -> Result<Turn> {
        let (mut answer, mut has_been_served) = (None, false);
        self.kernel.mail_device_news(self.index)?;
        loop {
            match self.open(self.index, |machine| machine.run(answer.take()))?? {
                Pause::Preempted => return Ok(Turn::Over),
                Pause::Waiting(_) if self.kernel.mail_device_news(self.index)? => {}
                Pause::Waiting(due) => return Ok(Turn::Wait(due)),
                Pause::Short(_) if self.kernel.should_put_off_collecting(self.index)? => {
                    return Ok(Turn::Over);
                }
                Pause::Short(need) => self.kernel.make_room(self.index, need, self.board)?,
                Pause::Request(Request::Native(Native::Await, [due, ..])) => {
                    return self.await_mail(due);
                }
                Pause::Request(Request::Native(..))
                    if has_been_served && self.kernel.fuel < -MOST_OVERRUN =>
                {
                    return Ok(Turn::Over);
                }
                Pause::Request(request) => match self.serve(request) {
                    _ if !self.kernel.is_alive(self.index) => return Ok(Turn::Over),
                    Err(Stop::Paused) => return Ok(Turn::Over),
                    served @ (Ok(_) | Err(Stop::Error(_))) => {
                        (answer, has_been_served) = (Some(served), true)
                    }
                    Err(stop) => return Err(stop),
                },
            }
        }
    }

    /// Does work on a process between two of its instructions, again and again until it has had room.
    /// A reference that it gives is good until the kernel next finds memory for anything.
    pub(crate) fn with_room<T>(
        &mut self,
        mut work: impl FnMut(&mut Machine) -> Result<T>,
    ) -> Result<T> {
        loop {
            let need = self.lend(self.index, |machine| {
                let top = machine.terms.heap.top();
                work(machine).map_err(|stop| machine.shortage(stop, top))
            })?;
            match need {
                Ok(outcome) => return Ok(outcome),
                Err(need) => self.kernel.make_room(self.index, need?, self.board)?,
            }
        }
    }

    /// Lends `work` this process or another of its app, which must be alive.
    #[inline(always)]
    pub(crate) fn lend<T>(
        &mut self,
        process: Index,
        work: impl FnOnce(&mut Machine) -> T,
    ) -> Result<T> {
        let (mut work, mut outcome) = (Some(work), None);
        self.open_for(process, &mut |machine| outcome = work.take().map(|work| work(machine)))?;
        outcome.or_fault()
    }

    /// One copy of [`Self::open`] serves all that is not the interpreter itself.
    #[inline(never)]
    fn open_for(&mut self, process: Index, work: &mut dyn FnMut(&mut Machine)) -> Result<()> {
        self.open(process, work)
    }

    #[inline(always)]
    fn open<T>(&mut self, process: Index, work: impl FnOnce(&mut Machine) -> T) -> Result<T> {
        // What a collection has cost must not keep the instruction that needed it from running.
        let (fuel, pid) = (self.kernel.fuel.max(1), self.kernel.pid(process)?);
        let (mut block, mail) = self.kernel.open_with_mail(process)?;
        let parts = block.parts(&[])?;
        let stack =
            bytemuck::must_cast_slice_mut(parts.upper.get_mut(..parts.stack_base).or_fault()?);
        // What they held may since have moved.
        let x = &mut self.x;
        let runs = x.as_chunks_mut::<16>().0.iter_mut().take(1 + self.program.registers / 16);
        runs.for_each(|run| *run = [UNSET; _]);
        let machine = &mut Machine {
            terms: Terms { heap: parts.heap, unit: &self.program.unit },
            registers: Registers { x, stack, top: 2 * parts.stack_top },
            program: self.program,
            board: self.board,
            mail,
            pid,
            pc: 0,
            fuel,
            live: None,
            task: None,
            holds_signals: false,
            has_received: false,
            request: None,
        };
        machine.resume()?;
        let outcome = work(machine);
        machine.suspend()?;

        let (spent, taken) = (fuel.saturating_sub(machine.fuel), machine.mail.taken);
        let has_received = machine.has_received;
        let Registers { stack, top, .. } = &machine.registers;
        let (heap_top, used) = (machine.terms.heap.top(), (stack.len() - top) / 2);
        block.record(heap_top, used);
        self.kernel.fuel = self.kernel.fuel.saturating_sub(spent);
        if has_received {
            self.kernel.note_receipt(process);
        }
        if taken > 0 {
            self.kernel.remove_mail(process, taken)?;
        }
        Ok(outcome)
    }
}
