//! The elements of typed arrays and DataViews.
//!
//! A view's slots are its buffer, its offset in bytes, and its length or -1 if it follows the buffer's.
//!
//! | A buffer that is | Slot 0 | Slot 1 | Slot 2 |
//! |---|---|---|---|
//! | ordinary | its bytes | its length | |
//! | resizable | the most it may hold | its length | its bytes |
//! | detached | an integer | -1 | |
//!
//! A view is checked against its buffer when it is made. So that still holds if slot 0 is no
//! integer, and otherwise it is checked again at every use.

use core::ops::Range;

use mote_heap::{Address, Header, Heap, Word};
use mote_number::{integer, math};

use super::{Class, Object};
use crate::cache::{Access, Question};
use crate::machine::{Machine, OrFault, Result};
use crate::value::Value;

/// A view as it is at this moment.
#[derive(Clone, Copy, Debug)]
pub struct Typed {
    pub class: Class,
    /// Zero if it is out of bounds.
    pub length: usize,
    /// Of its first element, counted from the start of the block. Zero if it is out of bounds.
    first_byte: usize,
}

impl Typed {
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn of(heap: &Heap, home: Address) -> Option<Typed> {
        Self::of_class(heap, home, Class::is_typed_array)
    }

    /// A typed array or a `DataView`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn of_view(heap: &Heap, home: Address) -> Option<Typed> {
        Self::of_class(heap, home, |class| class == Class::DATA_VIEW || class.is_typed_array())
    }

    #[inline(always)]
    fn of_class(heap: &Heap, home: Address, accepts: fn(Class) -> bool) -> Option<Typed> {
        let &[header, _, buffer, offset, length] = heap.ram().get(home.index()..)?.first_chunk()?;
        let class = Some(Class(Header(header).class())).filter(|&class| accepts(class))?;
        let slots = buffer.address() + Object::FIRST_SLOT;
        let (bytes, length) = match *heap.ram().get(slots.index())? {
            bytes if !bytes.is_int() => (bytes, length),
            _ => match measure(heap, slots, class, offset, length) {
                Some(measured) => measured,
                None => return Some(Typed { class, length: 0, first_byte: 0 }),
            },
        };
        let first_byte = bytes.address().first_byte() + offset.to_count();
        Some(Typed { class, length: length.to_count(), first_byte })
    }

    /// Where the contents of a buffer or of any view are, counted from the start of the block.
    pub fn bytes_of(heap: &Heap, home: Address) -> Option<Range<usize>> {
        if let Some(view) = Self::of_view(heap, home) {
            return Some(
                view.first_byte..view.first_byte + (view.length << size_shift(view.class)),
            );
        }
        heap.header(home).ok().filter(|header| header.class() == Class::ARRAY_BUFFER.0)?;
        let (bytes, length) = match heap.array(home + Object::FIRST_SLOT).ok()? {
            [_, length] if length.to_int() < 0 => return Some(0..0),
            [most, length] if most.is_int() => {
                (heap.get(home + Object::FIRST_SLOT + 2).ok()?, length)
            }
            [bytes, length] => (bytes, length),
        };
        let first_byte = bytes.address().first_byte();
        Some(first_byte..first_byte + length.to_count())
    }

    pub fn is_in_bounds(&self) -> bool {
        self.first_byte != 0
    }

    /// Where an element of `class` starts in the block, if all of it is in the view.
    pub fn locate(&self, index: usize, class: Class) -> Option<usize> {
        let last = (1 << size_shift(class) >> size_shift(self.class)) - 1;
        self.byte_offset(index + last).and(self.byte_offset(index))
    }

    #[inline(always)]
    fn byte_offset(&self, index: usize) -> Option<usize> {
        (index < self.length).then(|| self.first_byte + (index << size_shift(self.class)))
    }

    #[cfg_attr(feature = "fast", inline(always))]
    pub fn get(&self, heap: &Heap, index: usize) -> Option<Value> {
        read(self.class, bytemuck::must_cast_slice(heap.ram()).get(self.byte_offset(index)?..)?)
    }

    /// Stores a number, if the index is in range.
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn set(&self, heap: &mut Heap, index: usize, number: Value) -> Option<()> {
        write(
            self.class,
            bytemuck::must_cast_slice_mut(heap.ram_mut()).get_mut(self.byte_offset(index)?..)?,
            number,
        )
    }
}

/// The bytes and the length of a view whose buffer is not ordinary, unless it is out of bounds.
#[cold]
#[inline(never)]
fn measure(
    heap: &Heap,
    slots: Address,
    class: Class,
    offset: Word,
    length: Word,
) -> Option<(Word, Word)> {
    // Only the full library can resize or detach one.
    if !cfg!(feature = "full") {
        return None;
    }
    let room = (heap.get(slots + 1).ok()?.to_int() - offset.to_int()) >> size_shift(class);
    let length = if length.to_int() < 0 { room } else { length.to_int() };
    (0..=room).contains(&length).then_some((heap.get(slots + 2).ok()?, Word::int(length)))
}

impl Machine<'_> {
    /// Any element, from a place that [`Typed::locate`] gave.
    pub fn read_element(&mut self, at: usize, class: Class, is_little: bool) -> Result {
        let mut limbs = [0_u32; 3];
        let copy: &mut [u8] = bytemuck::must_cast_slice_mut(&mut limbs);
        let copy = copy.get_mut(..1 << size_shift(class)).or_fault()?;
        self.read_bytes(at, copy)?;
        if !is_little {
            copy.reverse();
        }
        if !(self.program.profile.is_full() && class.holds_bigints()) {
            return read(class, copy).or_fault();
        }
        self.new_bigint(if class == Class::BIGINT64_ARRAY { &limbs[..2] } else { &limbs })
    }

    /// Says whether it wrote, for which the value must be of the element's type.
    pub fn write_element(
        &mut self,
        at: usize,
        class: Class,
        is_little: bool,
        value: Value,
    ) -> Result<bool> {
        let low_limbs = match self.as_bigint(value).filter(|_| class.holds_bigints()) {
            Some(bigint) => {
                let limbs = bigint.limbs(&self.heap)?;
                Some([integer::limb(limbs, 0), integer::limb(limbs, 1)])
            }
            None => None,
        };
        let element = &mut [0; 8];
        let element = element.get_mut(..1 << size_shift(class)).or_fault()?;
        match low_limbs {
            Some(limbs) => *element.first_chunk_mut::<8>().or_fault()? = bytemuck::must_cast(limbs),
            None if write(class, element, value).is_none() => return Ok(false),
            None => {}
        }
        if !is_little {
            element.reverse();
        }
        self.write_bytes(at, element).map(|()| true)
    }

    /// A typed array's length, if nothing can have replaced the getter that gives it.
    pub fn typed_length(&mut self, value: Value) -> Result<Option<Value>> {
        let Some((object, typed)) =
            value.as_object().and_then(|it| Some((it, Typed::of(&self.heap, it.0)?)))
        else {
            return Ok(None);
        };
        let body = self.body(object)?;
        let Some(of_class) = self.shape_prototype(body.shape)?.filter(|_| body.at == body.home)
        else {
            return Ok(None);
        };
        let shared = self.landmark(crate::bindings::Landmark::TypedArrayPrototype)?;
        let is_plain = self.is_pristine(of_class)?
            && self.prototype_of(of_class)? == Some(shared)
            && self.is_pristine(shared)?;
        if is_plain {
            self.cache.remember(Access::Ask, body.shape.word(), Question::TypedLength.key(), 0, 0);
        }
        Ok(is_plain.then(|| Value::int(typed.length as i32)))
    }
}

/// An element's size in bytes, as a power of two.
#[cfg_attr(feature = "fast", inline(always))]
pub fn size_shift(class: Class) -> u8 {
    match class {
        Class::INT16_ARRAY | Class::UINT16_ARRAY | Class::FLOAT16_ARRAY => 1,
        Class::INT32_ARRAY | Class::UINT32_ARRAY | Class::FLOAT32_ARRAY => 2,
        Class::FLOAT64_ARRAY | Class::BIGINT64_ARRAY | Class::BIGUINT64_ARRAY => 3,
        _ => 0,
    }
}

/// The little-endian element at the start of `bytes`, if it is a number.
#[cfg_attr(feature = "fast", inline)]
fn read(class: Class, bytes: &[u8]) -> Option<Value> {
    // A NaN from a buffer could have any bits, and some of those are not doubles in a register.
    let float = |number: f64| Value::double(if number.is_nan() { f64::NAN } else { number });
    Some(match class {
        Class::INT8_ARRAY => Value::int((*bytes.first()? as i8).into()),
        Class::INT16_ARRAY => Value::int(i16::from_le_bytes(*bytes.first_chunk()?).into()),
        Class::UINT16_ARRAY => Value::int(u16::from_le_bytes(*bytes.first_chunk()?).into()),
        Class::INT32_ARRAY => Value::int(i32::from_le_bytes(*bytes.first_chunk()?)),
        Class::UINT32_ARRAY => Value::unsigned(u32::from_le_bytes(*bytes.first_chunk()?)),
        Class::BIGINT64_ARRAY | Class::BIGUINT64_ARRAY => return None,
        Class::FLOAT16_ARRAY => {
            Value::double(math::from_half(u16::from_le_bytes(*bytes.first_chunk()?)))
        }
        Class::FLOAT32_ARRAY => float(f32::from_le_bytes(*bytes.first_chunk()?).into()),
        Class::FLOAT64_ARRAY => float(f64::from_le_bytes(*bytes.first_chunk()?)),
        _ => Value::int((*bytes.first()?).into()),
    })
}

/// Writes a number as the little-endian element at the start of `bytes`.
#[cfg_attr(feature = "fast", inline)]
fn write(class: Class, bytes: &mut [u8], number: Value) -> Option<()> {
    let int = || number.as_int().or_else(|| number.as_number().map(mote_number::to_int32));
    match class {
        Class::INT8_ARRAY | Class::UINT8_ARRAY => *bytes.first_mut()? = int()? as u8,
        Class::INT16_ARRAY | Class::UINT16_ARRAY => {
            *bytes.first_chunk_mut()? = (int()? as u16).to_le_bytes()
        }
        Class::INT32_ARRAY | Class::UINT32_ARRAY => {
            *bytes.first_chunk_mut()? = int()?.to_le_bytes()
        }
        Class::BIGINT64_ARRAY | Class::BIGUINT64_ARRAY => return None,
        // The lean library only reads halves, in plain data.
        Class::FLOAT16_ARRAY if !cfg!(feature = "full") => return None,
        Class::FLOAT16_ARRAY => {
            *bytes.first_chunk_mut()? = math::to_half(number.as_number()?).to_le_bytes()
        }
        Class::FLOAT32_ARRAY => {
            *bytes.first_chunk_mut()? = (number.as_number()? as f32).to_le_bytes()
        }
        Class::FLOAT64_ARRAY => *bytes.first_chunk_mut()? = number.as_number()?.to_le_bytes(),
        _ => {
            // Adding 2^52 leaves no bits for a fraction, and the hardware rounds ties to even.
            const NO_FRACTION: f64 = (1_u64 << 52) as f64;
            *bytes.first_mut()? = Value::double(number.as_number()? + NO_FRACTION - NO_FRACTION)
                .as_length()?
                .min(255) as u8;
        }
    }
    Some(())
}
