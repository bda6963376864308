//! Reading an instruction and its operands, by a table that is worked out from their declaration.

use mote_isa::card::{Kind, Opcode, Type};
use mote_package::instruction_set::{ESCAPE, Width, Window};

use crate::machine::Machine;
use crate::stop::{OrFault, Step};

/// What the loop does with an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    None,
    /// A register or a constant, which becomes its value.
    Cell,
    Int,
    /// A register that is written.
    To,
    ToInt,
    /// It is passed on as it is.
    Byte,
    SignedByte,
    Unsigned,
    Signed,
    Word,
    List,
}

const fn role(kind: Kind) -> Role {
    match (kind, kind.width()) {
        (Kind::Number | Kind::Reference, _) => Role::Cell,
        (Kind::Int, _) => Role::Int,
        (Kind::ToNumber | Kind::ToReference | Kind::ToValue, _) => Role::To,
        (Kind::ToInt, _) => Role::ToInt,
        (_, Width::U8) => Role::Byte,
        (_, Width::I8) => Role::SignedByte,
        (_, Width::U16) => Role::Unsigned,
        (_, Width::I16) => Role::Signed,
        (_, Width::I32) => Role::Word,
        (_, Width::List) => Role::List,
    }
}

/// In the order of [`Opcode::ALL`].
const FORMS: [(Opcode, [Role; 4]); Opcode::ALL.len()] = {
    let (mut forms, mut operand) = ([(Opcode::Move, [Role::None; 4]); Opcode::ALL.len()], 0);
    while operand < 4 * forms.len() {
        let (opcode, form) = (Opcode::ALL[operand / 4], &mut forms[operand / 4]);
        form.0 = opcode;
        if let Some(kind) = opcode.padded_kinds()[operand % 4] {
            form.1[operand % 4] = role(kind);
        }
        operand += 1;
    }
    forms
};

pub struct Instruction<'c> {
    pub opcode: Opcode,
    pub size: u16,
    /// The register that it writes, if any, and whether the opcode makes that an `int`.
    pub output: Option<u8>,
    pub gives_int: bool,
    pub inputs: [i32; 3],
    pub list: &'c [u8],
}

impl<'m> Machine<'m, '_> {
    /// The one that the running frame is at.
    #[inline]
    pub(super) fn decode(&mut self) -> Step<Instruction<'m>> {
        let at = usize::from(self.state.frame.at);
        let code = self.unit()?.code.get(at..).or_fault()?;
        let window: &Window = code.first_chunk().or_fault()?;
        let (place, mut size) = match *window {
            [ESCAPE, second, ..] => (Opcode::ONE_BYTE + usize::from(second), 2),
            [first, ..] => (first.into(), 1),
        };
        let &(opcode, roles) = FORMS.get(place).or_fault()?;
        let (mut output, mut gives_int, mut list) = (None, false, &[][..]);
        let (mut inputs, mut count) = ([0; 3], 0);
        for role in roles {
            let byte = window[size % size_of::<Window>()];
            let wide = |width: Width| (width.read(window, size), width.size());
            let (input, width) = match role {
                Role::None => break,
                Role::Cell => (self.value(byte, Type::Number)?, 1),
                Role::Int => (self.value(byte, Type::Int)?, 1),
                Role::Byte => (byte.into(), 1),
                Role::SignedByte => ((byte as i8).into(), 1),
                Role::Unsigned => wide(Width::U16),
                Role::Signed => wide(Width::I16),
                Role::Word => wide(Width::I32),
                Role::To | Role::ToInt => {
                    (output, gives_int, size) = (Some(byte), role == Role::ToInt, size + 1);
                    continue;
                }
                Role::List => {
                    list = code.get(size + 1..size + 1 + usize::from(byte)).or_fault()?;
                    size += 1 + list.len();
                    break;
                }
            };
            *inputs.get_mut(count).or_fault()? = input;
            (count, size) = (count + 1, size + width);
        }
        Ok(Instruction { opcode, size: size as u16, output, gives_int, inputs, list })
    }
}
