//! The firmware's values, and the roots that they stand for.

use mote_heap::{Address, Header, Layout, Word};

use super::{Attempt, Error, Result, Scope, Visit};
use crate::machine::{self, Machine, Root};
use crate::object::Dense;
use crate::value::{self, boxed, constant};

/// A number, a boolean, null or undefined, which is good anywhere and for ever. Or else a handle, which
/// is checked at each use, so that any 64 bits are safe to pass.
///
/// | High half | Low half |
/// |---|---|
/// | 0 | an integer |
/// | 1 | undefined, null, false or true, from zero |
/// | 2 to 2^19 - 1: a root's number, then whether it is retained | the root's serial number |
/// | anything else | with the high half, the complement of a double |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Value(pub u64);

const CONSTANTS: [value::Value; 4] =
    [value::Value::UNDEFINED, value::Value::NULL, value::Value::FALSE, value::Value::TRUE];
const HANDLES: core::ops::Range<u64> = 2..1 << 19;

#[derive(Clone, Copy)]
struct Handle {
    root: usize,
    is_retained: bool,
    serial: u32,
}

impl Value {
    pub const UNDEFINED: Value = Value(1 << 32);
    pub const NULL: Value = Value(1 << 32 | 1);

    pub const fn boolean(value: bool) -> Value {
        Value(1 << 32 | 2 | value as u64)
    }

    pub const fn integer(value: i32) -> Value {
        Value(value as u32 as u64)
    }

    /// A whole number that fits becomes an integer.
    pub const fn number(value: f64) -> Value {
        if (value as i32 as f64).to_bits() == value.to_bits() {
            return Value::integer(value as i32);
        }
        Value(!if value.is_nan() { f64::NAN } else { value }.to_bits())
    }

    pub fn as_boolean(self) -> Option<bool> {
        [false, true].into_iter().find(|&value| self == Value::boolean(value))
    }

    pub fn as_integer(self) -> Option<i32> {
        (self.0 >> 32 == 0).then_some(self.0 as i32)
    }

    pub fn as_number(self) -> Option<f64> {
        let double = || (self.0 >> 32 >= HANDLES.end).then(|| f64::from_bits(!self.0));
        self.as_integer().map(f64::from).or_else(double)
    }

    fn as_handle(self) -> Option<Handle> {
        let high = Some(self.0 >> 32).filter(|high| HANDLES.contains(high))? - HANDLES.start;
        Some(Handle { root: high as usize / 2, is_retained: high % 2 == 1, serial: self.0 as u32 })
    }
}

impl Handle {
    fn to_value(self) -> Attempt<Value> {
        let high = HANDLES.start + 2 * self.root as u64 + u64::from(self.is_retained);
        let value = Value(high << 32 | u64::from(self.serial));
        Ok(HANDLES.contains(&high).then_some(value).ok_or(Error::OutOfMemory)?)
    }
}

/// What a process keeps for the firmware, in a vector. Each starts as undefined.
#[derive(Clone, Copy)]
pub enum Drawer {
    /// An array of this visit's roots.
    Visiting,
    /// An array of a serial number and a value for each retained root. A free one has minus one, and
    /// the next free one.
    Retained,
    FirstFree,
    RetainedCount,
    Errands,
    /// An array with each class's prototype, by its number.
    Prototypes,
    /// A weak vector of the foreign objects, in the kernel's order.
    Foreign,
}

#[derive(Clone, Copy)]
pub struct Desk(Address);

impl Desk {
    /// If the firmware has ever visited.
    pub fn find(machine: &Machine) -> Option<Desk> {
        machine.root(Root::Desk).ok().filter(|it| it.is_pointer()).map(|it| Desk(it.address()))
    }

    pub fn of(machine: &mut Machine) -> machine::Result<Desk> {
        if let Some(desk) = Desk::find(machine) {
            return Ok(desk);
        }
        let header = Header::new(Layout::Vector, Drawer::Foreign as usize + 1);
        let desk = machine.heap.allocate(header, constant::UNDEFINED)?;
        machine.set_root(Root::Desk, boxed(desk)).map(|()| Desk(desk))
    }

    pub fn at(self, drawer: Drawer) -> Address {
        self.0 + 1 + drawer as usize
    }

    pub fn clear(machine: &mut Machine) -> machine::Result {
        if let Some(desk) = Desk::find(machine) {
            machine.set_word(desk.at(Drawer::Visiting), constant::UNDEFINED)?;
        }
        Ok(value::Value::UNDEFINED)
    }
}

impl Visit<'_, '_> {
    pub(super) fn get(&self, drawer: Drawer) -> Attempt<value::Value> {
        Ok(self.machine.value_at(self.desk.at(drawer))?)
    }

    pub(super) fn put(&mut self, drawer: Drawer, value: value::Value) -> Attempt<()> {
        Ok(self.machine.set_value(self.desk.at(drawer), value)?)
    }

    /// The array in a drawer, which is made if need be.
    pub(super) fn array(&mut self, drawer: Drawer) -> Attempt<Dense> {
        if !self.get(drawer)?.is_object() {
            let array = crate::object::Object(self.machine.new_dense(0)?.array);
            self.put(drawer, array.into())?;
        }
        Ok(self.machine.elements_of(self.get(drawer)?)?)
    }

    pub(super) fn export(&mut self, value: value::Value) -> Attempt<Value> {
        if let Some(number) = value.as_number() {
            return Ok(Value::number(number));
        } else if let Some(position) = CONSTANTS.iter().position(|&it| it == value) {
            return Ok(Value(Value::UNDEFINED.0 + position as u64));
        }
        let mut roots = self.array(Drawer::Visiting)?;
        let handle = Handle { root: roots.length, is_retained: false, serial: self.serial };
        self.machine.push_element(&mut roots, value)?;
        handle.to_value()
    }

    pub(super) fn import(&self, value: Value) -> Attempt<value::Value> {
        match (value.as_number(), value.as_handle()) {
            (Some(number), _) => Ok(value::Value::number(number)),
            (_, Some(handle)) => Ok(self.machine.value_at(self.root(handle)?)?),
            _ => Ok(*CONSTANTS.get(value.0 as u32 as usize).ok_or(Error::Stale)?),
        }
    }

    fn root(&self, Handle { root, is_retained, serial }: Handle) -> Attempt<Address> {
        let roots = self.get(if is_retained { Drawer::Retained } else { Drawer::Visiting })?;
        let roots = self.machine.elements_of(roots).map_err(|_| Error::Stale)?;
        let place = if is_retained { 2 * root + 1 } else { root };
        let is_current = place < roots.length
            && match is_retained {
                true => self.machine.value_at(roots.element(place - 1))?.as_int(),
                false => Some(self.serial as i32),
            }
            .is_some_and(|current| current >= 0 && current as u32 == serial);
        Ok(is_current.then(|| roots.element(place)).ok_or(Error::Stale)?)
    }

    fn count_retained(&mut self, change: i32) -> Attempt<()> {
        let count = self.get(Drawer::RetainedCount)?.as_int().unwrap_or(0);
        self.put(Drawer::RetainedCount, value::Value::int(count + change))
    }
}

impl Scope<'_, '_, '_> {
    /// Gives a value that stays good in this process until it is released. The process stays alive for
    /// as long, since the firmware may yet call it.
    pub fn retain(&mut self, value: Value) -> Result<Value> {
        if value.as_handle().is_none() {
            return Ok(value);
        }
        let (serial, mut retained) = (self.process.kernel.next_serial(), value);
        self.look(&mut |visit| {
            let (word, mut roots) =
                (visit.machine.store(visit.import(value)?)?, visit.array(Drawer::Retained)?);
            let free = visit.get(Drawer::FirstFree)?.as_int();
            let root = free.map_or(roots.length / 2, |free| free as usize);
            retained = Handle { root, is_retained: true, serial }.to_value()?;
            if free.is_some() {
                visit
                    .put(Drawer::FirstFree, visit.machine.value_at(roots.element(2 * root + 1))?)?;
            } else {
                visit.machine.grow_elements(&mut roots, 2 * root + 2)?;
                visit.machine.set_dense_length(&mut roots, 2 * root + 2)?;
            }
            let entry = visit.machine.heap.slice_mut(roots.element(2 * root), 2)?;
            entry.copy_from_slice(&[Word::int(serial as i32), word]);
            visit.count_retained(1)
        })?;
        Ok(retained)
    }

    /// It does nothing to a value that was not retained.
    pub fn release(&mut self, value: Value) -> Result<()> {
        let Some(handle) = value.as_handle().filter(|it| it.is_retained) else { return Ok(()) };
        self.look(&mut |visit| {
            let at = visit.root(handle)?;
            let next = visit.machine.word_at(visit.desk.at(Drawer::FirstFree))?;
            visit.machine.heap.write(Address(at.0 - 1), &[Word::int(-1), next])?;
            visit.put(Drawer::FirstFree, value::Value::int(handle.root as i32))?;
            visit.count_retained(-1)
        })?;
        self.notify()
    }

    /// Keeps the process from ending for lack of work, so that the firmware can call it later.
    pub fn keep_alive(&mut self) -> Result<()> {
        const FOR_EVER: i32 = 1 << 29;
        self.look(&mut |visit| {
            let count = visit.get(Drawer::RetainedCount)?.as_int().unwrap_or(0);
            visit.put(Drawer::RetainedCount, value::Value::int(count | FOR_EVER))
        })
    }

    pub(super) fn notify(&mut self) -> Result<()> {
        self.process.kernel.notify(self.process.index).map_err(|_| Error::Ended)
    }
}
