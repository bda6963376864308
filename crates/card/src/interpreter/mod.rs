//! The loop, and what each instruction does.
//!
//! An instruction that has to wait for the flash, or for the next slice, stops before it has changed
//! anything but its progress, and is run again.

mod arrays;
mod calls;
mod decode;
mod exceptions;
mod fields;

use mote_isa::card::{Case, Element, Opcode, Type};

use self::decode::Instruction;
use crate::classes::Target;
use crate::machine::Machine;
use crate::object::{ClassId, Header, Reference};
use crate::stop::{OrFault, Step, Stop};
use crate::system::System;

/// What an instruction leaves the loop to do.
enum Next {
    Continue,
    Give(i32),
    /// For an instruction whose output has the type of a field.
    GiveAs(Type, i32),
    /// From the end of the instruction.
    Jump(i32),
    /// It has chosen the frame and the instruction itself.
    Elsewhere,
}

impl Next {
    fn jump_if(holds: bool, label: i32) -> Next {
        if holds { Next::Jump(label) } else { Next::Continue }
    }
}

impl<'m> Machine<'m, '_> {
    /// Runs until the outermost method returns, the fuel is spent, or the flash must be written.
    pub fn run(&mut self) -> Step {
        while !self.state.frame.is_outermost() {
            Stop::Pause.unless(self.fuel > 0 && !self.heap.persistent.has_chore())?;
            let outcome = match self.state.search.take() {
                Some(search) => self.seek_handler(search),
                None => self.step(),
            };
            match outcome {
                Err(Stop::Throw(exception, reason)) => self.raise(exception, reason.into())?,
                outcome => outcome?,
            }
        }
        Ok(())
    }

    #[inline]
    fn step(&mut self) -> Step {
        let instruction = self.decode()?;
        let mut distance = instruction.size;
        match (self.execute(&instruction)?, instruction.output) {
            (Next::Give(value), Some(register)) => self.set(
                register,
                if instruction.gives_int { Type::Int } else { Type::Number },
                value,
            )?,
            (Next::GiveAs(kind, value), Some(register)) => self.set(register, kind, value)?,
            (Next::Jump(label), _) => {
                distance = distance.wrapping_add(label as u16);
                self.fuel -= 1;
            }
            (Next::Elsewhere, _) => return Ok(()),
            _ => {}
        }
        self.state.frame.at = self.state.frame.at.wrapping_add(distance);
        Ok(())
    }

    #[inline]
    fn execute(&mut self, instruction: &Instruction<'m>) -> Step<Next> {
        use Next::{Continue, Elsewhere, Give, Jump};
        use Opcode::*;

        let Instruction { opcode, output, inputs: [a, b, c], list, .. } = *instruction;
        let divisor = || Stop::ARITHMETIC.unless(b != 0).map(|()| b);
        Ok(match opcode {
            Move | MoveInt | MoveReference | Load | LoadInt | Widen => Give(a),
            ToByte => Give((a as i8).into()),
            WidenUnsigned => Give((a as u16).into()),
            Saturate => Give(a.clamp(i16::MIN.into(), i16::MAX.into())),

            Increase => Give(self.value(output.or_fault()?, Type::Number)? + a),
            Add | AddInt => Give(a.wrapping_add(b)),
            Subtract | SubtractInt => Give(a.wrapping_sub(b)),
            Multiply | MultiplyInt => Give(a.wrapping_mul(b)),
            Divide | DivideInt => Give(a.checked_div(divisor()?).unwrap_or(a)),
            Remainder | RemainderInt => Give(a.checked_rem(divisor()?).unwrap_or(0)),
            And | AndInt => Give(a & b),
            Or | OrInt => Give(a | b),
            Xor | XorInt => Give(a ^ b),
            ShiftLeft | ShiftLeftInt => Give(a.wrapping_shl(b as u32)),
            ShiftRight | ShiftRightInt => Give(a.wrapping_shr(b as u32)),
            ShiftRightUnsigned | ShiftRightUnsignedInt => {
                Give((a as u32).wrapping_shr(b as u32) as i32)
            }
            CompareInt => Give(a.cmp(&b) as i32),

            Opcode::Jump | JumpFar => Jump(a),
            JumpIfZero | JumpIfNull => Next::jump_if(a == 0, b),
            JumpIfNotZero | JumpIfNotNull => Next::jump_if(a != 0, b),
            JumpIfEqual | JumpIfSame => Next::jump_if(a == b, c),
            JumpIfNotEqual | JumpIfNotSame => Next::jump_if(a != b, c),
            JumpIfLess => Next::jump_if(a < b, c),
            JumpIfLessOrEqual => Next::jump_if(a <= b, c),
            Switch => {
                let mut cases = list.as_chunks().0.iter().map(|&it| Case::from_bytes(it));
                cases
                    .find(|it| i32::from(it.value) == a)
                    .map_or(Continue, |it| Jump(it.label.into()))
            }

            New => Give(self.new_instance(a)?.into()),
            NewArray => Give(self.new_array(a, element(b)?, ClassId::NONE)?.into()),
            NewReferenceArray => {
                let class = self.pooled_class(b)?;
                Give(self.new_array(a, Element::Reference, class)?.into())
            }
            InstanceOf => Give((self.test_type(a, None, b)? == Some(true)).into()),
            InstanceOfArray => Give((self.test_type(a, Some(b), c)? == Some(true)).into()),
            Cast => self.cast(a, None, b)?,
            CastToArray => self.cast(a, Some(b), c)?,
            Touch => self.owner_in_call(self.look_at(a.into())?.header, false).map(|_| Continue)?,

            Length => Give(self.array(a.into())?.0.header.length.into()),
            GetElement => Give(self.get_element(a.into(), b, Type::Number)?),
            GetIntElement => Give(self.get_element(a.into(), b, Type::Int)?),
            GetReferenceElement => Give(self.get_element(a.into(), b, Type::Reference)?),
            PutElement => self.put_element(a.into(), b, Type::Number, c).map(|()| Continue)?,
            PutIntElement => self.put_element(a.into(), b, Type::Int, c).map(|()| Continue)?,
            PutReferenceElement => {
                self.put_element(a.into(), b, Type::Reference, c).map(|()| Continue)?
            }
            Fill => self.fill(a.into(), b, list).map(|()| Continue)?,

            GetField | GetFieldFar => self.instance_field(a.into(), b).map(|it| self.get(it))?,
            GetOwn => self.own_field(a).map(|it| self.get(it))?,
            GetStatic | GetStaticFar => self.static_field(a).map(|it| self.get(it))?,
            PutField | PutFieldFar => {
                self.instance_field(a.into(), b).and_then(|it| self.put(it, c))?
            }
            PutOwn => self.own_field(a).and_then(|it| self.put(it, b))?,
            PutStatic | PutStaticFar => self.static_field(a).and_then(|it| self.put(it, b))?,

            CallStatic | CallStaticInto | CallStaticFar | CallStaticIntoFar => {
                self.call_static(a, list).map(|()| Elsewhere)?
            }
            CallVirtual | CallVirtualInto | CallVirtualFar | CallVirtualIntoFar => {
                self.call_virtual(a, list).map(|()| Elsewhere)?
            }
            CallSuper | CallSuperInto => self.call_super(a, list).map(|()| Elsewhere)?,
            Return => self.leave(0).map(|()| Elsewhere)?,
            ReturnValue => {
                let value = self.value(a as u8, Type::from_bits(self.state.frame.result))?;
                self.leave(value).map(|()| Elsewhere)?
            }
            Throw => self.throw(a.into()).map(|()| Elsewhere)?,
            Rethrow => self.unwind(a.into()).map(|()| Elsewhere)?,
            Refuse => self.raise(System::ISOException, a as u16).map(|()| Elsewhere)?,
            Native => self.native(a).map(|()| Elsewhere)?,
        })
    }

    fn pooled_class(&mut self, place: i32) -> Step<ClassId> {
        let link = *self.unit()?.pools.classes.get(place as usize).or_fault()?;
        self.units.link_class(self.state.frame.unit, link)
    }

    fn test_type(&mut self, object: i32, array: Option<i32>, class: i32) -> Step<Option<bool>> {
        let element = array.map(element).transpose()?;
        let has_class = element.is_none_or(|it| it == Element::Reference);
        let class = if has_class { self.pooled_class(class)? } else { ClassId::NONE };
        self.test(object.into(), Target { element, class })
    }

    fn cast(&mut self, object: i32, array: Option<i32>, class: i32) -> Step<Next> {
        Stop::CLASS_CAST.unless(self.test_type(object, array, class)? != Some(false))?;
        Ok(Next::Continue)
    }

    fn new_instance(&mut self, class: i32) -> Step<Reference> {
        let class = self.pooled_class(class)?;
        let cells = self.units.cells(class)?;
        let length = cells.references + cells.numbers;
        self.allocate(Header::instance(self.state.frame.owner, class, cells.references, length))
    }

    pub fn allocate(&mut self, header: Header) -> Step<Reference> {
        self.fuel -= 1;
        self.heap.allocate(header, self.units.quota(header.owner.unit()), false)
    }
}

pub fn element(operand: i32) -> Step<Element> {
    Element::from_byte(operand as u8).or_fault()
}
