//! Calls the getters and setters that the cache knows of, when an arm has failed to find a value.

use mote_isa::js::{frame, op};

use super::calls::{Call, Next, push_frame};
use super::entering::enter;
use super::registers::Registers;
use crate::interpreter::properties::{cached_accessor, key};
use crate::interpreter::{Delivery, Link};
use crate::machine::Machine;
use crate::object::Accessor;
use crate::strings::name;

#[inline(always)]
pub fn call<'a, const ROOMY: bool>(
    machine: &mut Machine<'a>,
    stack: &mut [u64],
    rest: &'a [u8],
) -> Next<'a> {
    let bytes = rest.first_chunk()?;
    let (size, object, key, to) = match bytes[0] {
        op::GetNamed::FIRST_BYTE => {
            let get = op::GetNamed::read(bytes);
            (op::GetNamed::SIZE, get.object, key(get.key), Some(get.to))
        }
        op::GetOfThis::FIRST_BYTE => {
            let get = op::GetOfThis::read(bytes);
            (op::GetOfThis::SIZE, frame::THIS, key(get.key), Some(get.to))
        }
        op::GetLength::FIRST_BYTE => {
            let get = op::GetLength::read(bytes);
            (op::GetLength::SIZE, get.object, name::LENGTH.0, Some(get.to))
        }
        op::SetNamed::FIRST_BYTE => {
            let set = op::SetNamed::read(bytes);
            (op::SetNamed::SIZE, set.object, key(set.key), None)
        }
        op::SetOfThis::FIRST_BYTE => {
            (op::SetOfThis::SIZE, frame::THIS, key(op::SetOfThis::read(bytes).key), None)
        }
        _ => return None,
    };
    // An assignment's last operand is its value.
    let (half, delivery, arguments) = match to {
        Some(_) => (Accessor::Getter, Delivery::Store, &[][..]),
        None => (Accessor::Setter, Delivery::Discard, rest.get(size - 1..size)?),
    };
    let this = Registers::at::<ROOMY>(stack, machine.frame)?.get(object)?;
    let callee = cached_accessor(&machine.heap, &machine.cache, this.as_object()?, key, half)?;
    let link =
        Link::new(machine.cursor.address(rest.get(size..)?), to.unwrap_or(0).into(), delivery);
    let call = Call { callee, this, arguments, link };
    if cfg!(not(target_os = "none"))
        && let Some(first) = push_frame::<ROOMY>(machine, stack, call)
    {
        return Some(first);
    }
    enter::<ROOMY>(machine, stack, call)
}
