//! Runs a process that has a compiler, and takes in the guests that it asks for between slices.

use mote_heap::Block;
use mote_isa::js::{Compiler, FunctionKind, Opcode, Request, op, verify_guest};
use mote_kernel::Status;

use crate::bindings::Landmark;
use crate::guests::{Entry, Guests};
use crate::interpreter::{Arguments, Delivery, Link, as_scope};
use crate::machine::{Machine, OrFault, Result, Stop};
use crate::natives;
use crate::process::{Process, clear_cache, failure};
use crate::program::{CodeAddress, Program, UnitId};
use crate::value::{Value, visit_stack};

/// How many of the latest guests a new one is compared with, so that repeating a request is free.
const REMEMBERED: usize = 256;

#[derive(Debug)]
pub struct Loader<'a> {
    compiler: &'a mut dyn Compiler,
    area: Area,
    /// Only [`Loader::new`] names it, so firmware that never makes a loader links none of this file.
    run: fn(&mut Self, &mut Process, &mut [u64], u32) -> Status,
}

/// What the native `compile` gives or throws.
#[derive(Clone, Copy)]
enum Answer<'a> {
    Guest(Entry),
    Error(Landmark, &'static str, &'a str),
}

impl<'a> Loader<'a> {
    pub fn new(compiler: &'a mut dyn Compiler) -> Self {
        Loader { compiler, area: Area::default(), run: Self::run }
    }

    /// As [`Process::resume`]. Compiling and verifying do not pause, and are charged afterwards.
    pub fn resume(&mut self, process: &mut Process, memory: &mut [u64], reductions: u32) -> Status {
        (self.run)(self, process, memory, reductions)
    }

    fn run(&mut self, process: &mut Process, memory: &mut [u64], reductions: u32) -> Status {
        let end = process.statistics.reductions + u64::from(reductions);
        let mut run = || loop {
            let left = end.saturating_sub(process.statistics.reductions) as u32;
            let status = self
                .area
                .enter(process, memory, |process, block| Ok(process.resume(block, left)))?;
            if status != Status::Ready
                || !self.serve(process, memory)?
                || process.statistics.reductions >= end
            {
                return Ok(status);
            }
        };
        run().unwrap_or_else(|stop| Status::Failed(failure(stop)))
    }

    /// Answers the request that the process has stopped at, if it has.
    fn serve(&mut self, process: &mut Process, memory: &mut [u64]) -> Result<bool> {
        let compiled = self.area.enter(process, memory, |process, memory| {
            let mut block = Block::reopen(memory)?;
            let machine =
                Machine::new(block.parts(process.program.rom)?, process.program, process.board, 0)?;
            let Some((arguments, _)) = machine.waiting_call() else { return Ok(None) };
            Ok(Some(self.compiler.compile(machine.request(arguments)?)))
        })?;
        let answer = match compiled {
            None => return Ok(false),
            Some(Err(message)) => Answer::Error(Landmark::SyntaxErrorPrototype, "%", message),
            Some(Ok(package)) => self.area.admit(process, memory, package)?,
        };
        process.statistics.reductions += 1;
        self.area.enter(process, memory, |process, memory| {
            let (block, fuel) = (&mut Block::reopen(memory)?, &mut 0);
            let give = |machine: &mut Machine| machine.attempt(|machine| machine.give(answer));
            while let Err(need) = process.lend(block, fuel, &give)? {
                process.make_room(block, fuel, need)?;
            }
            Ok(true)
        })
    }
}

/// How much of the memory the [`Guests`] have.
#[derive(Clone, Copy, Debug, Default)]
struct Area {
    slots: usize,
    count: usize,
}

impl Area {
    fn index_start(self) -> usize {
        self.slots - self.count * Entry::SLOTS
    }

    fn guests(self, memory: &[u64]) -> Result<Guests<'_>> {
        let (area, start) = (memory.get(..self.slots).or_fault()?, self.index_start());
        let index = bytemuck::try_cast_slice(area.get(start..).or_fault()?).ok().or_fault()?;
        Ok(Guests { bytes: bytemuck::must_cast_slice(area), index })
    }

    /// Gives `work` the process with its guests, and the memory that is left for its block.
    fn enter<T>(
        self,
        process: &mut Process,
        memory: &mut [u64],
        work: impl FnOnce(&mut Process, &mut [u64]) -> Result<T>,
    ) -> Result<T> {
        let (area, rest) = memory.split_at_mut_checked(self.slots).or_fault()?;
        let guests = self.guests(area)?;
        let mut program = Program { guests: Some(guests), ..*process.program };
        let [.., unit] = &mut program.units;
        unit.code = guests.bytes;
        let Process { board, statistics, stress, .. } = process;
        let outcome = work(
            &mut Process { program: &program, board: *board, statistics, stress: *stress },
            rest,
        );
        let size = 8 * self.slots + Block::reopen(rest)?.size_in_bytes();
        statistics.peak_bytes = statistics.peak_bytes.max(size as u32);
        outcome
    }

    fn admit(
        &mut self,
        process: &mut Process,
        memory: &mut [u64],
        package: &[u8],
    ) -> Result<Answer<'static>> {
        process.statistics.reductions += package.len() as u64;
        let guests = self.guests(memory)?;
        let mut latest = guests.index.iter().take(REMEMBERED);
        if let Some(&entry) = latest.find(|entry| guests.package(entry) == Some(package)) {
            return Ok(Answer::Guest(entry));
        }
        let (start, first_string) = match guests.index.first() {
            Some(last) => {
                let strings = guests.unit(last).or_fault()?.strings.keys().len();
                (last.end as usize, last.first_string + strings as u32)
            }
            None => (0, Guests::STRING_NUMBERS.start),
        };
        let end = start + package.len();
        self.reserve(memory, end.div_ceil(8) + (self.count + 1) * Entry::SLOTS)?;

        let scratch = memory.get_mut(start.div_ceil(8)..self.index_start()).or_fault()?;
        let verdict = verify_guest(package, process.program.unit(UnitId::PACKAGE), scratch)
            .and_then(|guest| process.program.profile.admit(&guest).map(|()| *guest.unit()));
        let unit = match verdict {
            Ok(unit) => unit,
            Err(error) => {
                let message = "The compiler's output was refused: %";
                return Ok(Answer::Error(Landmark::ErrorPrototype, message, error.reason()));
            }
        };
        let strings_end = first_string + unit.strings.keys().len() as u32;
        if end > CodeAddress::REACH || strings_end > Guests::STRING_NUMBERS.end {
            return Err(Stop::TooLarge);
        }
        let code = start + (unit.code.as_ptr().addr() - package.as_ptr().addr());
        let entry = Entry { start: start as u32, code: code as u32, end: end as u32, first_string };
        let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(memory);
        bytes.get_mut(start..end).or_fault()?.copy_from_slice(package);
        self.count += 1;
        *memory.get_mut(self.index_start()..).and_then(<[u64]>::first_chunk_mut).or_fault()? =
            bytemuck::must_cast::<_, [u64; Entry::SLOTS]>(entry);
        Ok(Answer::Guest(entry))
    }

    /// Slides the block along, which is rare since the area grows by a ratio.
    fn reserve(&mut self, memory: &mut [u64], needed: usize) -> Result<()> {
        if needed <= self.slots {
            return Ok(());
        }
        let slots = needed + (needed / 8).max(memory.len() / 1024);
        let quota = memory.len().checked_sub(slots).ok_or(Stop::Full)?;
        let size = {
            let mut block = Block::reopen(memory.get_mut(self.slots..).or_fault()?)?;
            block.confine(quota, visit_stack)?;
            clear_cache(&mut block)?;
            block.size_in_bytes() / 8
        };
        // The index lies just before the block, and goes with it.
        let moved = self.index_start()..self.slots + size;
        self.slots = slots;
        memory.copy_within(moved, self.index_start());
        Ok(())
    }
}

/// The arguments of the native `compile`.
const KIND: usize = 0;
const SOURCE: usize = 1;
const CONTEXT: usize = 2;
const SCOPE: usize = 3;

impl<'a> Machine<'a> {
    /// The call of the native `compile` that is the next instruction.
    fn waiting_call(&self) -> Option<(Arguments<'a>, Link)> {
        let code = self.program.code_at(self.pc).filter(|_| self.pc.unit() == UnitId::LIBRARY)?;
        let window =
            code.first_chunk().filter(|&it| Opcode::read(it) == Some(Opcode::CallNative))?;
        let op::CallNative { to, native, arguments } = op::CallNative::read(window);
        let size = op::CallNative::SIZE + usize::from(arguments);
        let registers =
            code.get(op::CallNative::SIZE..size).filter(|_| native == natives::COMPILE)?;
        Some((
            Arguments::Registers(registers),
            Link::new(self.pc.plus(size as i32), to, Delivery::Store),
        ))
    }

    fn request(&self, arguments: Arguments) -> Result<Request<'_>> {
        use FunctionKind::*;
        let text = |index| self.text(self.as_string(arguments.get(self, index)?).or_fault()?);
        let (source, context) = (text(SOURCE)?, text(CONTEXT)?);
        let kind = arguments.get(self, KIND)?.as_int().or_fault()?;
        Ok(match [Plain, Generator, Async, AsyncGenerator].get(kind as usize) {
            Some(&kind) => Request::Function { kind, parameters: context, body: source },
            None => Request::Eval { source, scope: context },
        })
    }

    fn give(&mut self, answer: Answer) -> Result<()> {
        let (arguments, link) = self.waiting_call().or_fault()?;
        match answer {
            Answer::Error(prototype, message, detail) => {
                let detail = self.new_utf8(detail)?;
                Err(self.error(prototype, message, &[Value::from(detail)]))
            }
            Answer::Guest(entry) => {
                let code = CodeAddress::new(UnitId::GUESTS, entry.code as usize);
                let last = self.program.owner(code).or_fault()?.0.functions.len() - 1;
                let closure =
                    self.new_closure(code, last, as_scope(arguments.get(self, SCOPE)?))?;
                self.deliver(link, closure.into())
            }
        }
    }
}
