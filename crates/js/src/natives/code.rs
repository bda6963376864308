//! The [requests](super::requests) of `mote:code`, whose guests come as bytes and are freed again.

use mote_heap::Word;
use mote_isa::verify::VerifyError;

use super::kernel::count;
use super::requests::Values;
use crate::guests::{Entry, Guests};
use crate::loader;
use crate::machine::{Cause, Machine, OrFault};
use crate::process::{Process, Result};
use crate::program::{CodeAddress, UnitId};
use crate::value::{Value, immediate};

/// Verifying does not pause, and reads a function once more for each 2 KB of it.
const SCRATCH_SLOTS: usize = 32;

// The library has the words for these, which take less flash than the verifier's own.
const REJECTED: Value = Value::int(0);
const MISSING_PART: Value = Value::int(1);
const NO_MEMORY: Value = Value::int(2);

pub fn load(process: &mut Process, [bytes, length, _]: Values) -> Result {
    let (bytes, length) = (bytes.as_boxed().or_fault()?, count(length)?);
    process.kernel.charge(length * Machine::STEPS_PER_REDUCTION);
    let (block, area) = process.kernel.open(process.index)?;
    let position = Guests::of(area).unwrap_or_default().gap_for(length);
    let heap = block.into_heap(&[])?;
    let package = heap.bytes(bytes).ok().and_then(|it| it.get(..length));
    let code = match loader::check(
        process.program,
        package.unwrap_or_default(),
        &mut [0; SCRATCH_SLOTS],
    ) {
        Ok(code) => code,
        Err(VerifyError::MissingPart(_)) => return Ok(MISSING_PART),
        Err(_) => return Ok(REJECTED),
    };
    let entry = match loader::insert(process, position, length, code) {
        Err(Cause::Full) => return Ok(NO_MEMORY),
        entry => entry?,
    };
    let bytes = process.bytes_argument()?;
    process.kernel.copy_code(process.index, bytes, entry.start as usize / 4, length.div_ceil(4))?;
    process.with_room(&mut |machine| machine.guest_entry(entry))
}

/// Frees the guest at a position in the index, unless some word may refer to it.
pub fn sweep(process: &mut Process, [position, ..]: Values) -> Result {
    let position = count(position)?;
    let guests = Guests::of(process.kernel.code(process.index)?).unwrap_or_default();
    let (length, entry) = (guests.index.len(), guests.index.get(position).copied());
    let Some(entry) = entry else { return Ok(Value::int(-1)) };
    if position == 0 {
        process.kernel.trim(process.index)?;
    }
    let is_used = process.with_room(&mut |machine| Ok(Value::bool(machine.may_use(entry))))?;
    if is_used == Value::TRUE {
        return Ok(Value::int(position as i32 + 1));
    }
    let area = process.kernel.code(process.index)?;
    let first = area.len() - length * Entry::SLOTS;
    loader::move_entries(area, first, position, first + Entry::SLOTS)?;
    *area.first_mut().or_fault()? -= 1;
    Ok(Value::int(position as i32))
}

impl Machine<'_> {
    /// It takes any word for a reference that looks like one, which at worst keeps a guest too long.
    fn may_use(&mut self, guest: Entry) -> bool {
        let objects = self.heap.ram().get(..self.heap.top().index()).unwrap_or_default();
        let frames = self.stack.get(self.frame..self.stack_base).unwrap_or_default();
        let parts = [objects, bytemuck::must_cast_slice(frames)];
        let is_used = parts.iter().any(|words| words.iter().any(|&word| refers_to(word, guest)));
        self.charge(objects.len());
        is_used
    }
}

/// A frame's link holds a bare code address. Closures, coroutines and traces hold integers.
fn refers_to(word: Word, guest: Entry) -> bool {
    let is_inside = |offset: u32| (guest.start..guest.end).contains(&offset);
    let is_code =
        |address: CodeAddress| address.unit() == UnitId::GUESTS && is_inside(address.offset());
    is_code(CodeAddress(word.0))
        || word.is_int() && is_code(CodeAddress::from_word(word))
        || word
            .payload(immediate::FOREIGN_STRING)
            .and_then(Guests::place_of_string)
            .is_some_and(is_inside)
}
