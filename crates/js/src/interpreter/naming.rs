//! Finds a name for a value that could not be called, from the code that loaded it.

use mote_isa::js::{Decoded, Kind, Opcode, Prologue};
use mote_package::Key;

use crate::machine::Machine;
use crate::program::{CodeAddress, UnitId};
use crate::value::Value;

/// How far into a function it is worth reading for the sake of a message, in bytes.
const LONGEST_SEARCH: u32 = 4096;

impl Machine<'_> {
    /// The property or the global that the running call's callee was last loaded from.
    pub(super) fn callee_name(&self) -> Option<Value> {
        let unit =
            (self.pc.unit() == UnitId::PACKAGE).then(|| self.program.unit(UnitId::PACKAGE))?;
        let decode = |at: u32| {
            Decoded::read(self.program.code_at(CodeAddress::new(UnitId::PACKAGE, at as usize))?)
        };
        let operand = |instruction: Decoded, kind| {
            instruction.operands().find(|it| it.0 == kind).map(|it| it.1)
        };

        let callee = operand(decode(self.pc.offset())?, Kind::In)?;
        let mut at = unit.function_at(self.pc.offset())?.offset + Prologue::SIZE as u32;
        let mut name = None;
        while at < self.pc.offset() && self.pc.offset() - at < LONGEST_SEARCH {
            let instruction = decode(at)?;
            if operand(instruction, Kind::Out) == Some(callee) {
                name = match instruction.opcode {
                    Opcode::GetNamed | Opcode::GetByName => {
                        operand(instruction, Kind::Key).map(|key| Key(key as u16))
                    }
                    Opcode::GetGlobal => {
                        Some(unit.global(operand(instruction, Kind::Global)? as usize)?.name)
                    }
                    _ => None,
                };
            }
            at += instruction.size as u32;
        }
        self.pooled(self.pc, name.filter(|&name| name != mote_isa::well_known::EMPTY)?).ok()
    }
}
