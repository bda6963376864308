//! Reads any instruction's operands, by its [`Form`].

use mote_isa::js::frame;
use mote_package::Key;
use mote_package::instruction_set::Window;

use super::forms::{Form, Input};
use super::scopes::outer_slot;
use super::{Delivery, Link};
use crate::machine::{Machine, OrFault, Result, Stop};
use crate::program::Fetched;
use crate::strings::name;
use crate::value::Value;

/// Every instruction fits its window, so wrapping only saves a check.
#[inline(always)]
fn byte(window: &Window, at: usize) -> u8 {
    window[at % size_of::<Window>()]
}

#[inline(always)]
fn half(window: &Window, at: usize) -> u16 {
    u16::from_le_bytes([byte(window, at), byte(window, at + 1)])
}

impl Machine<'_> {
    /// Puts the values of the instruction's inputs in `values`, and gives its list. Its operands start
    /// at the byte `at`. Sets [`Machine::link`] to where its result is to go.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn read_operands<'c>(
        &mut self,
        code: &Fetched<'c>,
        (form, mut at): (&Form, usize),
        values: &mut [Value; 3],
    ) -> Result<&'c [u8]> {
        let (window, mut list) = (code.window().or_fault()?, &[][..]);
        let mut target = u16::from(byte(window, at));
        at += usize::from(form.delivery == Delivery::Store);
        let mut inputs = form.inputs.iter();
        for value in values {
            let (Some(&input), operand) = (inputs.next(), byte(window, at)) else { break };
            // The commonest case is spared the jump table and the call.
            if input == Input::Register && operand < frame::FIRST_CONSTANT {
                let Some(&bits) = self.stack.get(self.frame + usize::from(operand)) else {
                    return Err(Stop);
                };
                (*value, at) = (Value::from_bits(bits), at + 1);
                continue;
            } else if input == Input::None {
                break;
            }
            at += 1;
            *value = match input {
                Input::Register => self.register(operand)?,
                Input::Byte => Value::int(operand.into()),
                Input::Captured => {
                    let slot =
                        outer_slot(&self.heap, self.register(frame::CALLEE)?, 0, operand.into());
                    self.value_at(slot.or_fault()?)?
                }
                Input::This => {
                    at -= 1;
                    self.register(frame::THIS)?
                }
                Input::Prototype => {
                    at -= 1;
                    name::PROTOTYPE.into()
                }
                Input::List => {
                    list = code.bytes.get(at..at + usize::from(operand)).or_fault()?;
                    at += list.len();
                    break;
                }
                Input::Int => {
                    at += 1;
                    Value::int((half(window, at - 2) as i16).into())
                }
                Input::WideInt => {
                    at += 3;
                    Value::int(
                        i32::from(half(window, at - 2)) << 16 | i32::from(half(window, at - 4)),
                    )
                }
                _ => {
                    at += 1;
                    self.constant(input, half(window, at - 2))?
                }
            };
        }
        if let Delivery::JumpIf | Delivery::JumpUnless = form.delivery {
            target = half(window, at);
            at += 2;
        }
        self.link = Link::new(code.end(at), target, form.delivery);
        Ok(list)
    }

    /// What an operand of 16 bits stands for.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn constant(&mut self, input: Input, operand: u16) -> Result {
        match input {
            Input::Key => self.pooled(self.pc, Key(operand)),
            Input::Literal => self.load_key(Key(operand)),
            Input::Library => self.library(operand.into()),
            Input::Number => {
                let (unit, _) = self.program.owner(self.pc).or_fault()?;
                unit.numbers.get(operand).map(Value::number).or_fault()
            }
            _ => Ok(Value::int(operand.into())),
        }
    }

    pub(super) fn library(&self, binding: usize) -> Result {
        self.load(self.binding(binding)?)
    }
}
