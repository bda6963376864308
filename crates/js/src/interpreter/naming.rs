//! Finds a name for a value that could not be called, from the code that loaded it.

use mote_isa::js::{Decoded, Kind, Opcode, Prologue, op};
use mote_package::Key;

use super::Delivery;
use super::forms::{Form, Input};
use crate::machine::Machine;
use crate::program::UnitId;
use crate::value::Value;

/// How far into a function it is worth reading for the sake of a message, in bytes.
const LONGEST_SEARCH: u32 = 4096;

impl Machine<'_> {
    /// The property or the global that the running call's callee was last loaded from.
    pub(super) fn callee_name(&self) -> Option<Value> {
        let unit =
            (self.pc.unit() == UnitId::PACKAGE).then(|| self.program.unit(UnitId::PACKAGE))?;
        let code = |at: u32| unit.code.get(at as usize..);

        let call = code(self.pc.offset())?.first_chunk()?;
        // Every call has its callee where the plain one does, unless that is in no register.
        Form::read(call).filter(|(form, _)| form.inputs[0] == Input::Register)?;
        let callee = op::Call::read(call).callee;

        let mut at = unit.function_at(self.pc.offset())?.offset + Prologue::SIZE as u32;
        let mut name = None;
        while at < self.pc.offset() && self.pc.offset() - at < LONGEST_SEARCH {
            let window = code(at)?.first_chunk()?;
            let (form, to) = Form::read(window)?;
            let instruction = Decoded::read(code(at)?)?;
            if form.delivery == Delivery::Store && window.get(to) == Some(&callee) {
                name = match (form.operator, instruction.operands().last()?) {
                    (Opcode::GetKeyed | Opcode::GetByName, (Kind::Key, key)) => {
                        Some(Key(key as u16))
                    }
                    (Opcode::GetGlobal, (_, global)) => Some(unit.global(global as usize)?.name),
                    _ => None,
                };
            }
            at += instruction.size as u32;
        }
        self.pooled(self.pc, name.filter(|&name| name != mote_isa::well_known::EMPTY)?).ok()
    }
}
