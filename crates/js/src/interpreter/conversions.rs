//! The types of values, and primitives as strings and as numbers.

use mote_heap::Heap;
use mote_isa::js::Types;

use crate::machine::{Machine, Result};
use crate::object::Class;
use crate::strings::Str;
use crate::value::Value;

macro_rules! known {
    ($name:literal) => {
        const { crate::strings::Str::known(mote_isa::well_known::name($name)) }
    };
}
pub(super) use known;

/// Gives up on symbols, BigInts and what programs never see.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn quick_type(heap: &Heap, value: Value) -> Option<Types> {
    Some(if let Some(object) = value.as_object() {
        let callable = Class(heap.header(object.0).ok()?.class()).is_callable();
        if callable { Types::FUNCTION } else { Types::OBJECT }
    } else if value.as_word().is_none() {
        Types::NUMBER
    } else if value == Value::UNDEFINED {
        Types::UNDEFINED
    } else if value == Value::NULL {
        Types::NULL
    } else if value.is_bool() {
        Types::BOOLEAN
    } else {
        Str::of(heap, value).map(|_| Types::STRING)?
    })
}

impl Machine<'_> {
    pub fn type_of(&self, value: Value) -> Result<Types> {
        let rare = || match self.as_bigint(value) {
            Some(_) => Types::BIGINT,
            None if self.is_symbol(value) => Types::SYMBOL,
            None => Types::INTERNAL,
        };
        Ok(quick_type(&self.heap, value).unwrap_or_else(rare))
    }

    pub fn type_name(&self, value: Value) -> Result<Str> {
        Ok(match self.type_of(value)? {
            Types::BOOLEAN => known!("boolean"),
            Types::NUMBER => known!("number"),
            Types::STRING => known!("string"),
            Types::SYMBOL => known!("symbol"),
            Types::BIGINT => known!("bigint"),
            Types::FUNCTION => known!("function"),
            Types::OBJECT | Types::NULL => known!("object"),
            _ => known!("undefined"),
        })
    }

    /// `None` for a symbol, an object or a long BigInt.
    pub fn primitive_to_string(&mut self, value: Value) -> Result<Option<Str>> {
        Ok(Some(match value {
            Value::UNDEFINED => known!("undefined"),
            Value::NULL => known!("null"),
            Value::TRUE => known!("true"),
            Value::FALSE => known!("false"),
            _ => match (value.as_int(), value.as_number()) {
                (Some(int), _) => self.new_latin1(mote_number::integer_to_text(int).as_bytes())?,
                (_, Some(number)) => {
                    self.charge(8 * Self::STEPS_PER_REDUCTION);
                    self.new_latin1(
                        mote_number::to_text(crate::single::for_printing(number)).as_bytes(),
                    )?
                }
                _ if let Some(bigint) = self.as_bigint(value) => return self.bigint_text(bigint),
                _ => return Ok(self.as_string(value)),
            },
        }))
    }

    pub(super) fn require_string(&mut self, primitive: Value) -> Result<Str> {
        let string = self.primitive_to_string(primitive)?;
        string.ok_or_else(|| self.type_error("Cannot convert a Symbol value to a string", &[]))
    }

    pub fn primitive_to_number(&mut self, value: Value) -> Result<f64> {
        if let Some(string) = self.as_string(value) {
            let text = self.text(string)?;
            let (number, length) = (mote_number::from_text(text), text.len());
            self.charge(length);
            return Ok(number);
        }
        match value {
            Value::UNDEFINED => Ok(f64::NAN),
            Value::NULL | Value::FALSE => Ok(0.0),
            Value::TRUE => Ok(1.0),
            _ if self.as_bigint(value).is_some() => {
                Err(self.type_error("Cannot convert a BigInt value to a number", &[]))
            }
            _ => value
                .as_number()
                .ok_or_else(|| self.type_error("Cannot convert a Symbol value to a number", &[])),
        }
    }
}
