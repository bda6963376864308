//! Making RegExp objects, and running their programs.
//!
//! A search starts with its state on the native stack. The few that outlast one call or outgrow
//! that room move it to the heap, where it is garbage as soon as they end.

use mote_heap::{Address, Header, Layout, Word};
use mote_package::Text;
use mote_regexp::{Flags, Outcome, Program};

use crate::bindings::Hook;
use crate::machine::{Machine, OrFault, Result, Stop};
use crate::object::{Object, Shape};
use crate::strings::{Str, write_text};
use crate::value::{Value, boxed};

/// A search's state while it is on the native stack.
pub(super) type ShortState = [u32; 128];

pub fn parse_flags(machine: &mut Machine, letters: Str) -> Result<Option<u32>> {
    Ok(Flags::parse(machine.text(letters)?).map(|flags| flags.bits().into()))
}

/// Gives `object` the properties of one of the library's models, and says where their values are.
pub(super) fn copy_properties(
    machine: &mut Machine,
    model: Hook,
    object: Address,
) -> Result<Address> {
    let model = machine.hook(model)?.address();
    let body = machine.heap.duplicate(machine.word_at(model + Object::SHAPE)?.address())?;
    machine.set_word(object + Object::SHAPE, Object(body).word())?;
    Ok(body + Object::FIRST_SLOT)
}

pub fn create(machine: &mut Machine, source: Word, flags: Word, program: Word) -> Result<Object> {
    let [header, shape] = machine.heap.array(machine.hook(Hook::ModelRegExp)?.address())?;
    let object = machine.heap.push([header, shape, program, source, flags])?;
    copy_properties(machine, Hook::ModelRegExp, object)?;
    Ok(Object(object))
}

/// A RegExp whose use runs none of a program's code.
#[derive(Clone, Copy)]
pub(super) struct Plain {
    pub program: Str,
    /// The slot of `lastIndex`, which holds an integer.
    pub last_index: Address,
}

impl Plain {
    pub fn of(machine: &Machine, value: Value) -> Option<Plain> {
        let object = value.as_object()?;
        let (body, shape) = object.body_in_ram(&machine.heap)?;
        let model = machine.hook(Hook::ModelRegExp).ok()?.address();
        let [_, model_body] = machine.heap.array(model).ok()?;
        let [_, model_shape] = machine.heap.array(model_body.address()).ok()?;
        let last_index = body + Object::FIRST_SLOT;
        let is_plain = shape == model_shape
            && machine.word_at(last_index).ok()?.is_int()
            && machine.is_pristine(machine.shape_prototype(Shape(shape.address())).ok()??).ok()?;
        let program = Str(machine.word_at(object.0 + Object::FIRST_SLOT).ok()?);
        is_plain.then_some(Plain { program, last_index })
    }
}

pub fn plain_program(machine: &mut Machine, value: Value) -> Result<Option<Str>> {
    Ok(Plain::of(machine, value).map(|plain| plain.program))
}

#[inline]
pub(super) fn read_program(text: Text) -> Result<Program> {
    Program::new(text.bytes()).or_fault()
}

/// Starts a search, and runs it until `fuel` is spent.
#[inline]
pub(super) fn search(
    program: &Program,
    text: Text,
    from: usize,
    state: &mut ShortState,
    fuel: &mut u32,
) -> Outcome {
    program.start(state, from, program.flags().contains(Flags::STICKY));
    program.run(text, state, fuel)
}

pub(super) const FUEL_PER_CALL: u32 = Machine::STEPS_PER_CALL as u32;

/// Charges for what has been spent of [`FUEL_PER_CALL`]. A unit is about four simple steps.
pub(super) fn charge_fuel(machine: &mut Machine, left: u32) {
    machine.charge(4 * (FUEL_PER_CALL - left) as usize);
}

pub fn match_pattern(machine: &mut Machine, program: Str, text: Str, from: Value) -> Result {
    let mut fuel = FUEL_PER_CALL;
    let mut short: ShortState = [0; _];
    let pattern = read_program(machine.text(program)?)?;
    let captures = pattern.capture_count();
    let saved = from.as_boxed();
    let (outcome, length) = match saved {
        None => {
            let from = from.as_length().or_fault()? as usize;
            (search(&pattern, machine.text(text)?, from, &mut short, &mut fuel), short.len())
        }
        Some(saved) => {
            // The collector keeps objects in order, so the state stays younger than both strings.
            let (older, state) = machine.heap.split_at(saved)?;
            let pattern = read_program(program.text(&older, machine.program)?)?;
            let text = text.text(&older, machine.program)?;
            (pattern.run(text, bytemuck::must_cast_slice_mut(state), &mut fuel), state.len())
        }
    };
    charge_fuel(machine, fuel);

    // If what follows finds no room, the next run stops where this one did.
    match outcome {
        Outcome::Failed => Ok(Value::NULL),
        Outcome::Malformed => Err(Stop),
        Outcome::Paused if saved.is_some() => Ok(from),
        Outcome::Paused | Outcome::NeedsRoom => {
            let room = if outcome == Outcome::Paused { length } else { 2 * length };
            let state = machine.heap.allocate(Header::new(Layout::Limbs, room), Word(0))?;
            machine.charge(room);
            match saved {
                Some(saved) => machine.heap.copy(saved + 1, state + 1, length)?,
                None => machine.heap.write(state + 1, bytemuck::must_cast_slice(&short))?,
            }
            Ok(Value::word(boxed(state)))
        }
        Outcome::Matched => {
            let spans = machine.new_dense(2 * captures)?;
            let (older, words) = machine.heap.split_at(spans.vector)?;
            let pattern = read_program(program.text(&older, machine.program)?)?;
            let state = match saved {
                Some(saved) => bytemuck::must_cast_slice(older.contents(saved)?),
                None => &short[..],
            };
            for (group, span) in words.as_chunks_mut().0.iter_mut().enumerate() {
                *span = pattern
                    .capture(state, group)
                    .map_or([Word::int(-1); 2], |range| [range.start, range.end].map(Word::count));
            }
            Ok(Object(spans.array).into())
        }
    }
}

pub fn group_name(machine: &mut Machine, program: Str, group: usize) -> Result<Option<Str>> {
    let pattern = read_program(machine.text(program)?)?;
    let captures = pattern.capture_count();
    let name =
        name_of(pattern, group).map(|name| (name.len(), name.units().any(|unit| unit > 0xff)));
    machine.charge(captures);
    let Some((length, wide)) = name else { return Ok(None) };
    let buffer = machine.new_text_buffer(length, wide)?;
    let (older, words) = machine.heap.split_at(buffer)?;
    let name = name_of(read_program(program.text(&older, machine.program)?)?, group).or_fault()?;
    write_text(bytemuck::must_cast_slice_mut(words), wide, name)?;
    machine.finish_string(buffer, length).map(Some)
}

fn name_of(pattern: Program, group: usize) -> Option<Text> {
    pattern.group_names().find(|&(_, number)| number == group).map(|(name, _)| name)
}

pub fn has_names(machine: &mut Machine, program: Str) -> Result<bool> {
    Ok(read_program(machine.text(program)?)?.group_names().next().is_some())
}
