//! Takes in the guests that a process asks a compiler for.

use mote_isa::js::{Compiler, FunctionKind, Request, verify_guest};

use crate::bindings::Landmark;
use crate::guests::{Entry, Guests};
use crate::interpreter::as_scope;
use crate::machine::{self, Cause, Machine, OrFault};
use crate::process::{Process, Result};
use crate::program::{CodeAddress, UnitId};
use crate::value::Value;

/// How many of the latest guests a new one is compared with, so that repeating a request is free.
const REMEMBERED: usize = 256;

#[derive(Debug)]
pub struct Loader<'a> {
    compiler: &'a mut dyn Compiler,
    /// Only [`Loader::new`] names it, so firmware that never makes a loader links none of this file.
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
    let (start, first_string) = match guests.index.first() {
        Some(last) => {
            let strings = guests.unit(last).or_fault()?.strings.keys().len();
            (last.end as usize, last.first_string + strings as u32)
        }
        None => (Guests::FIRST_BYTE, Guests::STRING_NUMBERS.start),
    };
    let (end, count) = (start + package.len(), guests.index.len());
    reserve(process, end.div_ceil(8) + (count + 1) * Entry::SLOTS, count)?;

    let (program, area) = (process.program, process.kernel.code(process.index)?);
    let index_start = area.len() - count * Entry::SLOTS;
    let scratch = area.get_mut(start.div_ceil(8)..index_start).or_fault()?;
    let verdict = verify_guest(package, program.unit(UnitId::PACKAGE), scratch)
        .and_then(|guest| program.profile.admit(&guest).map(|()| *guest.unit()));
    let unit = match verdict {
        Ok(unit) => unit,
        Err(error) => {
            let message = "The compiler's output was refused: %";
            return Ok(Answer::Error(Landmark::ErrorPrototype, message, error.reason()));
        }
    };
    let strings_end = first_string + unit.strings.keys().len() as u32;
    if end > CodeAddress::REACH || strings_end > Guests::STRING_NUMBERS.end {
        return Err(Cause::TooLarge);
    }
    let code = start + (unit.code.as_ptr().addr() - package.as_ptr().addr());
    let entry = Entry { start: start as u32, code: code as u32, end: end as u32, first_string };
    let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(area);
    bytes.get_mut(start..end).or_fault()?.copy_from_slice(package);
    *area.get_mut(..index_start).and_then(<[u64]>::last_chunk_mut).or_fault()? =
        bytemuck::must_cast::<_, [u64; Entry::SLOTS]>(entry);
    *area.first_mut().or_fault()? += 1;
    Ok(Answer::Guest(entry))
}

/// The index of `count` guests stays at the end of the area as that grows.
fn reserve(process: &mut Process, slots: usize, count: usize) -> Result<()> {
    let old = process.kernel.code(process.index)?.len();
    if old < slots {
        process.kernel.grow_code(process.index, slots)?;
        let (area, index) = (process.kernel.code(process.index)?, count * Entry::SLOTS);
        area.copy_within(old - index..old, area.len() - index);
        *area.first_mut().or_fault()? = count as u64;
    }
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
            Answer::Guest(entry) => {
                let code = CodeAddress::new(UnitId::GUESTS, entry.code as usize);
                let last = self.program.owner(code).or_fault()?.0.functions.len() - 1;
                let scope = as_scope(self.waiting_argument(SCOPE)?);
                self.new_closure(code, last, scope).map(Value::from)
            }
        }
    }
}
