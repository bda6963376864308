//! What the general step needs to know of each opcode, worked out from the instruction set's declaration.

use mote_isa::js::{Kind, Opcode};
use mote_package::instruction_set::{ESCAPE, Width, Window};

use super::Delivery;

/// How an operand becomes a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// There are no more.
    None,
    Register,
    /// The registers of a call or an array, which are left for the instruction to read.
    List,
    Byte,
    /// A slot of the scope that the running function closed over.
    Captured,
    /// This and the next are implied by the opcode, and take no bytes.
    This,
    Prototype,
    /// This and the rest have at least 16 bits.
    Unsigned,
    Int,
    WideInt,
    Key,
    /// A key that a guest may have one of its own strings for.
    Literal,
    Number,
    Library,
}

#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The instruction that does the same, once the inputs are values and the link is set.
    pub operator: Opcode,
    /// To store is to have a register for that before the inputs. To jump is to have a label after them.
    pub delivery: Delivery,
    pub inputs: [Input; 3],
}

/// In the order of [`Opcode::ALL`].
const FORMS: &[Form] = &{
    let (mut forms, mut index) = ([Form::of(Opcode::Move); Opcode::ALL.len()], 0);
    while index < forms.len() {
        forms[index] = Form::of(Opcode::ALL[index]);
        index += 1;
    }
    forms
};

impl Form {
    /// Of the instruction in the window, and the size of its opcode.
    #[inline(always)]
    pub fn read(window: &Window) -> Option<(&'static Form, usize)> {
        let (position, size) = match *window {
            [ESCAPE, second, ..] => (Opcode::ONE_BYTE + usize::from(second), 2),
            [first, ..] => (first.into(), 1),
        };
        Some((FORMS.get(position)?, size))
    }

    pub const fn of(opcode: Opcode) -> Form {
        let mut form =
            Form { operator: plain(opcode), delivery: Delivery::Discard, inputs: [Input::None; 3] };
        let (mut kinds, mut count) = (opcode.padded_kinds().as_slice(), 0);
        match opcode {
            Opcode::GetOfThis | Opcode::SetOfThis => (form.inputs[0], count) = (Input::This, 1),
            Opcode::GetPrototype => form.inputs[1] = Input::Prototype,
            _ => {}
        }
        while let [Some(kind), rest @ ..] = kinds {
            match (kind, opcode.name().as_bytes()) {
                (Kind::Out, _) => form.delivery = Delivery::Store,
                // It is for the coroutine's resumption.
                (Kind::Label, b"Yield") => {}
                (Kind::Label, [b'J', b'u', b'm', b'p', b'U', ..]) => {
                    form.delivery = Delivery::JumpUnless
                }
                (Kind::Label, _) => form.delivery = Delivery::JumpIf,
                _ => {
                    form.inputs[count] = input(opcode, *kind);
                    count += 1;
                }
            }
            kinds = rest;
        }
        form
    }
}

const fn input(opcode: Opcode, kind: Kind) -> Input {
    match (kind, kind.width()) {
        (Kind::In, _) => Input::Register,
        (Kind::Key, _) if matches!(opcode, Opcode::LoadKey | Opcode::GetByGuestName) => {
            Input::Literal
        }
        (Kind::Key, _) => Input::Key,
        (Kind::Number, _) => Input::Number,
        (Kind::Library, _) => Input::Library,
        (Kind::Captured, _) => Input::Captured,
        (_, Width::List) => Input::List,
        (_, Width::U8) => Input::Byte,
        (_, Width::U16) => Input::Unsigned,
        (_, Width::I8) => panic!("no operand is a signed byte"),
        (_, Width::I16) => Input::Int,
        (_, Width::I32) => Input::WideInt,
    }
}

const fn plain(opcode: Opcode) -> Opcode {
    use Opcode::*;
    match opcode {
        LoadByte | LoadInt | LoadWideInt | LoadNumber | LoadKey | GetLibrary | GetCaptured => Move,
        GetLowGlobal => GetGlobal,
        SetLowGlobal => SetGlobal,
        NewFunction => NewClosure,
        GetByGuestName => GetByName,
        GetNamed | GetPrototype | GetOfThis | GetPrivate => GetKeyed,
        SetNamed | SetOfThis | SetPrivate => SetKeyed,
        DefineNamed => DefineKeyed,
        AddInt => Add,
        SubtractInt => Subtract,
        MultiplyInt => Multiply,
        BitAndInt => BitAnd,
        BitOrInt => BitOr,
        ShiftLeftInt => ShiftLeft,
        ShiftRightInt => ShiftRight,
        ShiftRightUnsignedInt => ShiftRightUnsigned,
        JumpUnless => JumpIf,
        JumpUnlessNullish => JumpIfNullish,
        JumpUnlessNull => JumpIfNull,
        JumpUnlessUndefined => JumpIfUndefined,
        JumpUnlessFalse => JumpIfFalse,
        JumpUnlessHole => JumpIfHole,
        JumpIfType => IsType,
        JumpIfLess | JumpUnlessLess | JumpIfLessInt | JumpUnlessLessInt => Less,
        JumpIfLessOrEqual
        | JumpUnlessLessOrEqual
        | JumpIfLessOrEqualInt
        | JumpUnlessLessOrEqualInt => LessOrEqual,
        JumpIfGreater | JumpUnlessGreater | JumpIfGreaterInt | JumpUnlessGreaterInt => Greater,
        JumpIfGreaterOrEqual
        | JumpUnlessGreaterOrEqual
        | JumpIfGreaterOrEqualInt
        | JumpUnlessGreaterOrEqualInt => GreaterOrEqual,
        JumpIfEqual | JumpUnlessEqual | JumpIfEqualInt | JumpUnlessEqualInt => Equal,
        JumpIfStrictEqual
        | JumpUnlessStrictEqual
        | JumpIfStrictEqualInt
        | JumpUnlessStrictEqualInt => StrictEqual,
        Call | CallLibrary => CallWith,
        ReturnUndefined => Return,
        plain => plain,
    }
}
