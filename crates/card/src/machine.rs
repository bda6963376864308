//! The machine: its frames and registers, and what it keeps from one slice to the next.
//!
//! ```text
//! | caller's registers | caller's frame | references | numbers | →
//! ```

use bytemuck::{Pod, Zeroable};
use mote_isa::card::{Source, Type, Unit};

use crate::heap::Heap;
use crate::object::{Owner, Place, Reference, UnitId};
use crate::stop::{OrFault, Step};
use crate::thrown::{Thrown, Trace};
use crate::units::Units;

/// A method that is running, or that is waiting for one that it called.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    /// The offset of the instruction that it is in the middle of.
    pub at: u16,
    /// The cell of its first register. It is zero in the frame that stands for the card itself.
    pub base: u16,
    pub owner: Owner,
    pub unit: UnitId,
    pub references: u8,
    pub numbers: u8,
    /// A [`Type`].
    pub result: u8,
}

impl Frame {
    pub const CELLS: usize = size_of::<Frame>() / 2;
    pub const OUTERMOST: Frame = Frame {
        at: 0,
        base: 0,
        owner: Owner::RUNTIME,
        unit: UnitId::LIBRARY,
        references: 0,
        numbers: 0,
        result: 0,
    };

    pub fn is_outermost(self) -> bool {
        self.base == 0
    }

    pub fn end(self) -> usize {
        usize::from(self.base) + usize::from(self.references) + usize::from(self.numbers)
    }

    /// Where the frame that called this one is kept.
    pub fn link(self, stack: &mut [u16]) -> Option<&mut Frame> {
        let cells = stack.get_mut(..self.base.into())?.last_chunk_mut::<{ Frame::CELLS }>()?;
        Some(bytemuck::must_cast_mut(cells))
    }

    /// Its caller. The frame that stands for the card has none.
    pub fn caller(self, stack: &[u16]) -> Option<Frame> {
        let cells = stack.get(..self.base.into())?.last_chunk::<{ Frame::CELLS }>()?;
        Some(bytemuck::must_cast(*cells))
    }

    /// This one, and then each caller.
    pub fn chain(self, stack: &[u16]) -> impl Iterator<Item = Frame> {
        core::iter::successors(Some(self), |frame| frame.caller(stack))
    }
}

/// An exception that is on its way to a handler.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    pub exception: Reference,
    /// The first handler that has not been tried for the running frame.
    pub next: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub frame: Frame,
    /// How far the running instruction has got, if it is a long one that was paused.
    pub progress: Option<u16>,
    /// What a comparison that was paused has found so far.
    pub order: i8,
    /// Whether the open transaction is that instruction's own.
    pub is_implicit: bool,
    /// Where the objects ended when the transaction began.
    pub first_new: Reference,
    /// Whose arrays are cleared on deselect, and so may be used.
    pub selected: Owner,
    pub workspace: (Place, u16),
    /// Where the latest exception was thrown.
    pub trace: Trace,
    pub search: Option<Search>,
    pub uncaught: Option<Thrown>,
    /// What the outermost method gave.
    pub result: u16,
}

impl State {
    pub const START: State = State {
        frame: Frame::OUTERMOST,
        progress: None,
        order: 0,
        is_implicit: false,
        first_new: Reference::NULL,
        selected: Owner::RUNTIME,
        workspace: (Place::ram(0), 0),
        trace: Trace::NONE,
        search: None,
        uncaught: None,
        result: 0,
    };
}

pub struct Machine<'m, 'a> {
    pub heap: Heap<'m, 'a>,
    pub units: Units<'m>,
    pub stack: &'m mut [u16],
    pub state: &'m mut State,
    pub random: &'m mut dyn FnMut() -> Option<u32>,
    /// The reductions that are left. Work is charged once it is done, so it may go below zero.
    pub fuel: i32,
}

impl<'m> Machine<'m, '_> {
    /// About how many simple steps, such as bytes copied, one reduction pays for.
    pub const STEPS_PER_REDUCTION: usize = 16;

    pub fn charge(&mut self, steps: usize) {
        self.fuel = self.fuel.saturating_sub_unsigned((steps / Self::STEPS_PER_REDUCTION) as u32);
    }

    /// That of the running method.
    #[inline]
    pub fn unit(&mut self) -> Step<&Unit<'m>> {
        self.units.get(self.state.frame.unit)
    }

    #[inline]
    fn register(&mut self, register: u8) -> Step<&mut u16> {
        self.stack.get_mut(usize::from(self.state.frame.base) + usize::from(register)).or_fault()
    }

    /// A number is sign-extended, and a reference is in the low half.
    #[inline]
    pub fn value(&mut self, operand: u8, kind: Type) -> Step<i32> {
        Ok(match Source::from_byte(operand) {
            Source::Register(low) if kind == Type::Int => {
                i32::from(*self.register(low)?) | i32::from(*self.register(low + 1)?) << 16
            }
            Source::Register(register) => (*self.register(register)? as i16).into(),
            Source::Small(value) => value.into(),
            Source::Pooled(place) => {
                i16::from_le_bytes(*self.unit()?.numbers.get(usize::from(place)).or_fault()?).into()
            }
        })
    }

    #[inline]
    pub fn set(&mut self, register: u8, kind: Type, value: i32) -> Step {
        if kind == Type::Int {
            *self.register(register.wrapping_add(1))? = (value >> 16) as u16;
        }
        *self.register(register)? = value as u16;
        Ok(())
    }
}

impl From<i32> for Reference {
    fn from(value: i32) -> Reference {
        Reference(value as u16)
    }
}

impl From<Reference> for i32 {
    fn from(reference: Reference) -> i32 {
        reference.0.into()
    }
}
