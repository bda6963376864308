//! Calls and returns.

use mote_isa::card::{Method, Name, Signature, Type};

use crate::machine::{Frame, Machine};
use crate::object::{Header, Owner, UnitId};
use crate::stop::{OrFault, Step, Stop};

/// Where the card enters the library. It is exported for that alone.
const ENTRANCE: Name = Name::of("mote.Runtime.run(byte,short)");

/// Gives the value of a callee's parameter, counting through its references and then its numbers.
type Arguments<'g, 'm, 'a> = &'g dyn Fn(&mut Machine<'m, 'a>, usize) -> Step<i32>;

impl<'m, 'a> Machine<'m, 'a> {
    pub fn enter_runtime(&mut self, unit: i8, length: i16) -> Step {
        let method = self.units.library.export(ENTRANCE).and_then(|it| it.method()).or_fault()?;
        let arguments: Arguments =
            &|_, place| Ok(if place == 0 { unit.into() } else { length.into() });
        let signature = Signature::new(0, 2, Type::Number);
        self.push_frame((UnitId::LIBRARY, method), signature, Owner::RUNTIME, arguments)
    }

    pub(super) fn call_static(&mut self, place: i32, list: &[u8]) -> Step {
        let entry = *self.unit()?.pools.static_methods.get(place as usize).or_fault()?;
        Stop::Fault.unless(entry.method.place() != Err(ENTRANCE))?;
        let Frame { unit, owner, .. } = self.state.frame;
        self.call(self.units.link_method(unit, entry.method)?, entry.signature, owner, list)
    }

    pub(super) fn call_virtual(&mut self, place: i32, list: &[u8]) -> Step {
        let entry = *self.unit()?.pools.virtual_methods.get(place as usize).or_fault()?;
        let receiver = self.receiver(list)?;
        let is_shared = entry.is_shared != 0;
        let found = self.units.find(self.units.class_of(receiver)?, entry.name, is_shared)?;
        let owner = self.owner_in_call(receiver, is_shared && found.is_shared)?;
        self.call(found.method.or_fault()?, entry.signature, owner, list)
    }

    pub(super) fn call_super(&mut self, place: i32, list: &[u8]) -> Step {
        let entry = *self.unit()?.pools.super_methods.get(place as usize).or_fault()?;
        let class = self.pooled_class(entry.class.into())?;
        let method = self.units.find(class, entry.name, false)?.method.or_fault()?;
        // Nothing but the compiler makes the receiver `this`.
        let receiver = self.receiver(list)?;
        self.call(method, entry.signature, self.owner_in_call(receiver, false)?, list)
    }

    #[inline]
    fn receiver(&mut self, list: &[u8]) -> Step<Header> {
        let receiver = self.value(*list.first().or_fault()?, Type::Reference)?;
        Ok(self.look_at(receiver.into())?.header)
    }

    fn call(
        &mut self,
        method: (UnitId, usize),
        signature: Signature,
        owner: Owner,
        list: &[u8],
    ) -> Step {
        self.push_frame(method, signature, owner, &|machine, place| {
            machine.value(*list.get(place).or_fault()?, Type::Number)
        })
    }

    /// The verifier held the arguments to `signature`. Whether the callee has it is known only now.
    pub fn push_frame(
        &mut self,
        (unit, method): (UnitId, usize),
        signature: Signature,
        owner: Owner,
        argument: Arguments<'_, 'm, 'a>,
    ) -> Step {
        let Method { offset, references, numbers, signature: declared } =
            *self.units.get(unit)?.methods.get(method).or_fault()?;
        Stop::Fault.unless(declared == signature)?;
        let (base, result) = (self.state.frame.end() + Frame::CELLS, signature.result() as u8);
        let callee =
            Frame { at: offset, base: base as u16, owner, unit, references, numbers, result };
        let end = base + usize::from(references) + usize::from(numbers);
        self.stack.get_mut(base..end).ok_or(Stop::NO_RESOURCE)?.fill(0);

        let first_number = base + usize::from(references);
        let cells = (base..).take(signature.references().into());
        for (place, cell) in
            cells.chain((first_number..).take(signature.numbers().into())).enumerate()
        {
            *self.stack.get_mut(cell).or_fault()? = argument(self, place)? as u16;
        }
        *callee.link(self.stack).or_fault()? = self.state.frame;
        self.state.frame = callee;
        self.fuel -= 1;
        Ok(())
    }

    pub fn pop_frame(&mut self) -> Step {
        self.state.frame = self.state.frame.caller(self.stack).or_fault()?;
        Ok(())
    }

    /// Returns from the running method, and finishes the instruction that called it.
    pub fn leave(&mut self, value: i32) -> Step {
        let kind = Type::from_bits(self.state.frame.result);
        self.pop_frame()?;
        if self.state.frame.is_outermost() {
            self.state.result = value as u16;
            return Ok(());
        }
        let call = self.decode()?;
        if let Some(register) = call.output {
            self.set(register, kind, value)?;
        }
        self.state.frame.at = self.state.frame.at.wrapping_add(call.size);
        Ok(())
    }
}
