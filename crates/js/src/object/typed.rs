//! The elements of typed arrays.

use mote_heap::{Address, Header, Heap, Word};

use super::{Class, Object};
use crate::machine::{Machine, Result};
use crate::value::Value;

/// A typed array's slots are its buffer, its offset in bytes and its length. A buffer's first slot
/// is its bytes.
#[derive(Clone, Copy, Debug)]
pub struct Typed {
    pub class: Class,
    pub length: usize,
    /// Of its first element, counted from the start of the block.
    first_byte: usize,
}

impl Typed {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn of(heap: &Heap, home: Address) -> Option<Typed> {
        let &[header, _, buffer, offset, length] = heap.ram().get(home.index()..)?.first_chunk()?;
        let class = Some(Class(Header(header).class())).filter(|class| class.is_typed_array())?;
        let bytes: Word = *heap.ram().get(buffer.address().index() + Object::FIRST_SLOT)?;
        let first_byte = 4 * (bytes.address().index() + 1) + offset.to_count();
        Some(Typed { class, length: length.to_count(), first_byte })
    }

    #[inline(always)]
    fn byte_offset(&self, index: usize) -> Option<usize> {
        (index < self.length).then(|| self.first_byte + (index << size_shift(self.class)))
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn get(&self, heap: &Heap, index: usize) -> Option<Value> {
        read(self.class, bytemuck::must_cast_slice(heap.ram()).get(self.byte_offset(index)?..)?)
    }

    /// Stores a number, if the index is in range.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn set(&self, heap: &mut Heap, index: usize, number: Value) -> Option<()> {
        write(
            self.class,
            bytemuck::must_cast_slice_mut(heap.ram_mut()).get_mut(self.byte_offset(index)?..)?,
            number,
        )
    }
}

impl Machine<'_> {
    /// A typed array's length, if nothing can have replaced the getter that gives it.
    pub fn typed_length(&self, value: Value) -> Result<Option<Value>> {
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
        Ok(is_plain.then(|| Value::int(typed.length as i32)))
    }
}

/// An element's size in bytes, as a power of two.
#[inline(always)]
pub fn size_shift(class: Class) -> u8 {
    match class {
        Class::INT16_ARRAY | Class::UINT16_ARRAY => 1,
        Class::INT32_ARRAY | Class::UINT32_ARRAY | Class::FLOAT32_ARRAY => 2,
        Class::FLOAT64_ARRAY => 3,
        _ => 0,
    }
}

/// The little-endian element at the start of `bytes`.
pub fn read(class: Class, bytes: &[u8]) -> Option<Value> {
    // A NaN from a buffer could have any bits, and some of those are not doubles in a register.
    let float = |number: f64| Value::double(if number.is_nan() { f64::NAN } else { number });
    Some(match class {
        Class::INT8_ARRAY => Value::int((*bytes.first()? as i8).into()),
        Class::INT16_ARRAY => Value::int(i16::from_le_bytes(*bytes.first_chunk()?).into()),
        Class::UINT16_ARRAY => Value::int(u16::from_le_bytes(*bytes.first_chunk()?).into()),
        Class::INT32_ARRAY => Value::int(i32::from_le_bytes(*bytes.first_chunk()?)),
        Class::UINT32_ARRAY => Value::unsigned(u32::from_le_bytes(*bytes.first_chunk()?)),
        Class::FLOAT32_ARRAY => float(f32::from_le_bytes(*bytes.first_chunk()?).into()),
        Class::FLOAT64_ARRAY => float(f64::from_le_bytes(*bytes.first_chunk()?)),
        _ => Value::int((*bytes.first()?).into()),
    })
}

/// Writes a number as the little-endian element at the start of `bytes`.
pub fn write(class: Class, bytes: &mut [u8], number: Value) -> Option<()> {
    let int = || number.as_int().or_else(|| number.as_number().map(mote_number::to_int32));
    match class {
        Class::INT8_ARRAY | Class::UINT8_ARRAY => *bytes.first_mut()? = int()? as u8,
        Class::INT16_ARRAY | Class::UINT16_ARRAY => {
            *bytes.first_chunk_mut()? = (int()? as u16).to_le_bytes()
        }
        Class::INT32_ARRAY | Class::UINT32_ARRAY => {
            *bytes.first_chunk_mut()? = int()?.to_le_bytes()
        }
        Class::FLOAT32_ARRAY => {
            *bytes.first_chunk_mut()? = (number.as_number()? as f32).to_le_bytes()
        }
        Class::FLOAT64_ARRAY => *bytes.first_chunk_mut()? = number.as_number()?.to_le_bytes(),
        _ => {
            // Adding 2^52 leaves no bits for a fraction, and the hardware rounds ties to even.
            const NO_FRACTION: f64 = (1_u64 << 52) as f64;
            *bytes.first_mut()? = (number.as_number()? + NO_FRACTION - NO_FRACTION) as u8;
        }
    }
    Some(())
}
