//! Reads any instruction's operands, by the kinds that the instruction set declares for them.

use mote_isa::js::{Kind, Opcode};
use mote_package::Key;

use super::{Delivery, Link};
use crate::machine::{Machine, OrFault, Result};
use crate::program::Fetched;
use crate::value::Value;

impl Machine<'_> {
    /// Puts the values of the instruction's inputs in `inputs`, in their order, and gives its list.
    /// Sets [`Machine::link`] to where its result is to go.
    #[inline(always)]
    pub(super) fn read_operands<'c>(
        &mut self,
        opcode: Opcode,
        code: Fetched<'c>,
        inputs: &mut [Value; 3],
    ) -> Result<&'c [u8]> {
        let (window, mut inputs) = (code.window().or_fault()?, inputs.iter_mut());
        let (mut size, mut list) = (opcode.size(), &[][..]);
        let (mut target, mut delivery) = (0, Delivery::Discard);
        for &kind in opcode.padded_kinds() {
            let mut read = |kind: Kind| {
                let at = size;
                size += kind.width().size();
                kind.width().read(window, at)
            };
            let input = match kind {
                None => break,
                Some(Kind::In) => self.register(read(Kind::In) as u8)?,
                Some(Kind::Out) => {
                    (target, delivery) = (read(Kind::Out), Delivery::Store);
                    continue;
                }
                Some(Kind::Label) => {
                    (target, delivery) = (read(Kind::Label), sense_of_jump(opcode));
                    continue;
                }
                Some(Kind::Arguments) => {
                    let count = read(Kind::Arguments) as usize;
                    list = code.bytes.get(size..size + count).or_fault()?;
                    size += count;
                    break;
                }
                Some(kind) => self.constant(opcode, kind, read(kind))?,
            };
            *inputs.next().or_fault()? = input;
        }
        self.link = Link::new(code.end(size), target as u16, delivery);
        Ok(list)
    }

    /// What an operand that is no register stands for.
    #[inline(always)]
    fn constant(&mut self, opcode: Opcode, kind: Kind, operand: i32) -> Result {
        let key = Key(operand as u16);
        match (kind, opcode) {
            (Kind::Key, Opcode::LoadKey | Opcode::GetByGuestName) => self.load_key(key),
            (Kind::Key, _) => self.pooled(self.pc, key),
            (Kind::Library, _) => self.library(operand as usize),
            (Kind::Number, _) => self.pooled_number(operand as u16),
            _ => Ok(Value::int(operand)),
        }
    }

    pub(super) fn library(&self, binding: usize) -> Result {
        self.load(self.binding(binding)?)
    }

    fn pooled_number(&self, index: u16) -> Result {
        let number = self.program.owner(self.pc).and_then(|(unit, _)| unit.numbers.get(index));
        number.map(Value::number).or_fault()
    }
}

#[inline(always)]
fn sense_of_jump(opcode: Opcode) -> Delivery {
    /// A bit for each opcode whose name says that it jumps when its test fails.
    const NEGATED: [u8; 32] = {
        let (mut set, mut index) = ([0; 32], 0);
        while index < Opcode::ALL.len() {
            let opcode = Opcode::ALL[index];
            if let [b'J', b'u', b'm', b'p', b'U', b'n', ..] = opcode.name().as_bytes() {
                set[opcode as usize / 8] |= 1 << (opcode as usize % 8);
            }
            index += 1;
        }
        set
    };
    match NEGATED[opcode as u8 as usize / 8] >> (opcode as u8 % 8) & 1 {
        0 => Delivery::JumpIf,
        _ => Delivery::JumpUnless,
    }
}
