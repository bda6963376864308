//! Takes in the guests that a process asks a compiler for, or [has as bytes](crate::natives).

use mote_isa::js::{Compiler, FunctionKind, Request, verify_guest};
use mote_isa::verify::VerifyError;
use mote_package::Section;

use crate::bindings::Landmark;
use crate::guests::{Entry, Guests};
use crate::interpreter::as_scope;
use crate::machine::{self, Cause, Machine, OrFault};
use crate::process::{Process, Result};
use crate::program::{CodeAddress, Program, UnitId};
use crate::value::Value;

/// How many of the latest guests a new one is compared with, so that repeating a request is free.
const REMEMBERED: usize = 256;

#[derive(Debug)]
pub struct Loader<'a> {
    compiler: &'a mut dyn Compiler,
    /// Only [`Loader::new`] names it, so firmware that never makes a loader links nothing that it alone needs.
    serve: fn(&mut dyn Compiler, &mut Process) -> Result<()>,
}

/// What the native `compile` gives or throws.
#[derive(Clone, Copy)]
enum Answer<'a> {
    Guest(Entry),
    Error(Landmark, &'static str, &'a str),
}

impl<'a> Loader<'a> {
    pub fn new(compiler: &'a mut dyn Compiler) -> Self {
        Loader { compiler, serve }
    }

    /// Answers a process that [needs a compiler](crate::Turn::NeedsCompiler). Compiling and verifying
    /// do not pause, and are charged afterwards.
    pub fn serve(&mut self, process: &mut Process) {
        if let Err(cause) = (self.serve)(self.compiler, process) {
            process.fail(cause);
        }
    }
}

fn serve(compiler: &mut dyn Compiler, process: &mut Process) -> Result<()> {
    let (mut compiler, mut compiled) = (Some(compiler), None);
    process.with_room(&mut |machine| {
        let request = machine.request()?;
        compiled = compiler.take().map(|compiler| compiler.compile(request));
        Ok(Value::UNDEFINED)
    })?;
    let answer = match compiled.or_fault()? {
        Err(message) => Answer::Error(Landmark::SyntaxErrorPrototype, "%", message),
        Ok(package) => admit(process, package)?,
    };
    process.answer(&mut |machine| machine.give(answer));
    Ok(())
}

fn admit(process: &mut Process, package: &[u8]) -> Result<Answer<'static>> {
    process.kernel.charge(package.len() * Machine::STEPS_PER_REDUCTION);
    let guests = Guests::of(process.kernel.code(process.index)?).unwrap_or_default();
    let mut latest = guests.index.iter().take(REMEMBERED);
    if let Some(&entry) = latest.find(|entry| guests.package(entry) == Some(package)) {
        return Ok(Answer::Guest(entry));
    }
    let (program, slots) = (process.program, package.len().div_ceil(u64::BITS as usize));
    let code = match process
        .kernel
        .with_scratch_up_to(slots, |scratch| check(program, package, scratch))
    {
        Ok(code) => code,
        Err(error) => {
            let message = "The compiler's output was refused: %";
            return Ok(Answer::Error(Landmark::ErrorPrototype, message, error.reason()));
        }
    };
    let entry = insert(process, 0, package.len(), code)?;
    let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(process.kernel.code(process.index)?);
    bytes.get_mut(entry.start as usize..entry.end as usize).or_fault()?.copy_from_slice(package);
    Ok(Answer::Guest(entry))
}

/// Says where in a guest its code starts.
pub fn check<'a>(
    program: &Program<'a>,
    package: &'a [u8],
    scratch: &mut [u64],
) -> core::result::Result<usize, VerifyError<'a>> {
    let guest = verify_guest(package, program.unit(UnitId::PACKAGE), scratch)?;
    program.profile.admit(&guest)?;
    Ok(guest.package().section(Section::Code).as_ptr().addr() - package.as_ptr().addr())
}

/// Makes room for a guest at a position in the index, where its bytes must then be put.
pub fn insert(process: &mut Process, position: usize, length: usize, code: usize) -> Result<Entry> {
    let area = process.kernel.code(process.index)?;
    let guests = Guests::of(area).unwrap_or_default();
    let (start, count) = (guests.start_at(position), guests.index.len());
    if start + length > Guests::MOST_BYTES {
        return Err(Cause::TooLarge);
    }
    let least = guests.start_at(0).max(start + length).div_ceil(8) + (count + 1) * Entry::SLOTS;
    let (old, index) = (area.len(), count * Entry::SLOTS);
    let size = if (least..least + least / 4).contains(&old) { old } else { least + least / 8 };
    if size != old {
        // The index stays at the end.
        let kept = size.min(old) - index;
        move_entries(area, old - index, count, kept)?;
        process.kernel.resize_code(process.index, size)?;
        move_entries(process.kernel.code(process.index)?, kept, count, size - index)?;
    }

    let (area, first) = (process.kernel.code(process.index)?, size - index - Entry::SLOTS);
    move_entries(area, size - index, position, first)?;
    let entry = Entry::new(start, start + code, start + length);
    let place = area.get_mut(first + position * Entry::SLOTS..).and_then(<[u64]>::first_chunk_mut);
    *place.or_fault()? = bytemuck::must_cast::<_, [u64; Entry::SLOTS]>(entry);
    *area.first_mut().or_fault()? = count as u64 + 1;
    Ok(entry)
}

/// Moves `count` of the index's entries from one slot to another.
pub fn move_entries(area: &mut [u64], from: usize, count: usize, to: usize) -> Result<()> {
    let slots = count * Entry::SLOTS;
    let area = area.get_mut(..from.max(to) + slots).or_fault()?;
    area.copy_within(from..from + slots, to);
    Ok(())
}

/// The arguments of the native `compile`.
const KIND: usize = 0;
const SOURCE: usize = 1;
const CONTEXT: usize = 2;
const SCOPE: usize = 3;

impl Machine<'_> {
    fn request(&self) -> machine::Result<Request<'_>> {
        use FunctionKind::*;
        let text = |index| self.text(self.as_string(self.waiting_argument(index)?).or_fault()?);
        let (source, context) = (text(SOURCE)?, text(CONTEXT)?);
        let kind = self.waiting_argument(KIND)?.as_int().or_fault()?;
        Ok(match [Plain, Generator, Async, AsyncGenerator].get(kind as usize) {
            Some(&kind) => Request::Function { kind, parameters: context, body: source },
            None => Request::Eval { source, scope: context },
        })
    }

    fn give(&mut self, answer: Answer) -> machine::Result {
        match answer {
            Answer::Error(prototype, message, detail) => {
                let detail = self.new_utf8(detail)?;
                Err(self.error(prototype, message, &[Value::from(detail)]))
            }
            Answer::Guest(entry) => self.guest_entry(entry),
        }
    }

    /// A guest's entry point, closed over the waiting call's scope if that has one.
    pub(crate) fn guest_entry(&mut self, entry: Entry) -> machine::Result {
        let code = CodeAddress::new(UnitId::GUESTS, entry.code as usize);
        let last = self.program.owner(code).or_fault()?.0.functions.len() - 1;
        let scope = as_scope(self.waiting_argument(SCOPE)?);
        self.new_closure(code, last, scope).map(Value::from)
    }
}
