//! Calls that need the whole machine. They are spared the general step, which would read them again.

use super::calls::Call;
use crate::interpreter::{Arguments, Delivery, Link};
use crate::machine::{Machine, Result};
use crate::natives;

pub enum Handover<'a> {
    /// Of a closure, with the shortcut that its prologue names.
    Call(Call<'a>, u8),
    Native {
        native: u8,
        arguments: &'a [u8],
        link: Link,
    },
}

impl Handover<'_> {
    #[inline(always)]
    pub fn finish(self, machine: &mut Machine) -> Result<()> {
        let result = match self {
            Handover::Call(Call { callee, this, arguments, link }, _)
                if link.delivery() == Delivery::Construct =>
            {
                machine.link = link.delivering(Delivery::Store);
                machine.construct(callee, this, Arguments::Registers(arguments))
            }
            Handover::Call(Call { callee, this, arguments, link }, shortcut) => {
                machine.link = link;
                machine.call_by_shortcut(shortcut, callee, this, Arguments::Registers(arguments))
            }
            Handover::Native { native, arguments, link } => {
                machine.link = link;
                natives::call(machine, native, Arguments::Registers(arguments))
            }
        }?;
        machine.deliver(machine.link, result)
    }
}
