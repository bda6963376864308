//! `await`, `then` and resolving, for promises of the built-in kind, and the running of jobs.
//!
//! `library/builtins/promise.js` and `library/support/jobs.js` have the layouts, and the other cases.

use mote_heap::{Address, Word};
use mote_isa::well_known;

use super::Answer;
use super::plain_objects::data_property;
use crate::bindings::Hook;
use crate::interpreter::{Arguments, Resumption};
use crate::machine::{Cause, Machine, OrFault, Result, Root};
use crate::object::{Class, Object};
use crate::value::{BOXED, Value, constant};

// A promise's slots.
const STATE: usize = Object::FIRST_SLOT;
/// While it is pending, the ring of its reactions.
const RESULT: usize = STATE + 1;

const PENDING: Word = Word::int(0);
const FULFILLED: Word = Word::int(1);
const UNHANDLED: Word = Word::int(3);

/// A job's first slot. The next has the coroutine that it resumes, or the function that it calls,
/// or undefined for the library's usual reaction. Then a reaction has what it reacts to.
const NEXT: usize = Object::FIRST_SLOT;

/// Where the microtask queue's ring is.
fn queue(machine: &Machine) -> Result<Address> {
    Ok(machine.root(Root::State)?.address() + Object::FIRST_SLOT)
}

/// Adds a ring of jobs to the end of the one that is held at `at`.
fn join_rings(machine: &mut Machine, at: Address, later: Word) -> Result<()> {
    if let Some(Object(earlier)) = Object::of(machine.word_at(at)?) {
        let first = machine.word_at(earlier + NEXT)?;
        machine.set_word(earlier + NEXT, machine.word_at(later.address() + NEXT)?)?;
        machine.set_word(later.address() + NEXT, first)?;
    }
    machine.set_word(at, later)
}

/// A promise's state and result.
fn promise_slots(machine: &Machine, word: Word) -> Option<[Word; 2]> {
    let promise = Object::of(word).filter(|&it| machine.class_of(it) == Ok(Class::PROMISE))?;
    machine.heap.array(promise.0 + STATE).ok()
}

/// Makes a reaction with these slots, and has it wait for `source` if that is a pending promise.
fn react(machine: &mut Machine, source: Word, slots: &[Word]) -> Result<()> {
    let reaction = machine.new_object(Class::RECORD, None, slots)?;
    machine.set_word(reaction.0 + NEXT, reaction.word())?;
    let ring = match promise_slots(machine, source) {
        Some([PENDING, _]) => source.address() + RESULT,
        _ => queue(machine)?,
    };
    join_rings(machine, ring, reaction.word())
}

/// The prototype of a promise that inherits everything from the built-in one, as it was made.
/// The library keeps track of those that are rejected and have had no reaction.
fn plain_prototype(machine: &Machine, promise: Word) -> Option<Object> {
    promise_slots(machine, promise).filter(|&[state, _]| state != UNHANDLED)?;
    let body = machine.body(Object(promise.address())).ok().filter(|it| it.at == it.home)?;
    let prototype = machine.shape_prototype(body.shape).ok()??;
    let is_built_in = machine.hook(Hook::PromisePrototype) == Ok(prototype.word());
    (is_built_in && machine.is_pristine(prototype).ok()?).then_some(prototype)
}

/// Whether a promise that is resolved with it is fulfilled at once.
fn is_final(machine: &mut Machine, value: Value) -> bool {
    let Some(object) = value.as_object() else { return true };
    machine.class_of(object) != Ok(Class::PROMISE)
        && data_property(machine, value, const { well_known::name("then") })
            == Some(Value::UNDEFINED)
}

/// The helper for `await`. A value that is no promise need not be wrapped in one.
pub fn resume_after(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    let (coroutine, value) = (arguments.get(machine, 0)?, arguments.get(machine, 1)?);
    let source = machine.store(value)?;
    if plain_prototype(machine, source).is_none() && !is_final(machine, value) {
        return Ok(None);
    }
    react(machine, source, &[Word::ZERO, coroutine.as_word().or_fault()?, source])?;
    Ok(Some(Value::UNDEFINED))
}

pub fn then(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let source = this.as_word().unwrap_or(Word::ZERO);
    let Some(prototype) = plain_prototype(machine, source) else { return Ok(None) };
    let constructor = data_property(machine, this, const { well_known::name("constructor") });
    let Some(constructor) = constructor.and_then(Value::as_object) else { return Ok(None) };
    if !machine.is_pristine(constructor)? {
        return Ok(None);
    }
    let on_fulfilled = machine.store(arguments.get(machine, 0)?)?;
    let on_rejected = machine.store(arguments.get(machine, 1)?)?;
    let derived =
        machine.new_object(Class::PROMISE, Some(prototype), &[PENDING, constant::UNDEFINED])?;
    let slots =
        [Word::ZERO, constant::UNDEFINED, source, on_fulfilled, on_rejected, derived.word()];
    react(machine, source, &slots)?;
    Ok(Some(derived.into()))
}

/// The helper that resolves a promise.
pub fn resolve(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    let value = arguments.get(machine, 1)?;
    if !is_final(machine, value) {
        return Ok(None);
    }
    let Object(promise) = arguments.get(machine, 0)?.as_object().or_fault()?;
    let (result, reactions) = (machine.store(value)?, machine.word_at(promise + RESULT)?);
    if reactions != constant::UNDEFINED {
        join_rings(machine, queue(machine)?, reactions)?;
    }
    machine.heap.write(promise + STATE, &[FULFILLED, result])?;
    Ok(Some(Value::UNDEFINED))
}

pub fn run_job(machine: &mut Machine, usual_reaction: Value) -> Result {
    let queue = queue(machine)?;
    let Some(last) = Object::of(machine.word_at(queue)?) else { return Ok(Value::HOLE) };
    let job = Object(machine.word_at(last.0 + NEXT)?.address());
    let [next, run] = machine.heap.array(job.0 + NEXT)?;
    let outcome = if run.has_tag(BOXED) {
        let source = machine.word_at(job.0 + NEXT + 2)?;
        let [state, result] = promise_slots(machine, source).unwrap_or([FULFILLED, source]);
        let how = if state == FULFILLED { Resumption::Next } else { Resumption::Throw };
        machine.resume(Value::word(run), how, machine.load(result)?)
    } else {
        let run = if run == constant::UNDEFINED { usual_reaction } else { Value::word(run) };
        machine.call_in_frame(run, Value::UNDEFINED, Arguments::Values(&[job.into()]))
    };
    // If there was no room for its frame, the job stays where it is.
    if machine.cause() != Cause::Full {
        let (at, word) =
            if job == last { (queue, constant::UNDEFINED) } else { (last.0 + NEXT, next) };
        machine.set_word(at, word)?;
    }
    outcome
}
