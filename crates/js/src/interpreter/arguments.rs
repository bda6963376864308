//! A call's arguments, wherever they are.

use mote_heap::Address;

use crate::machine::{Machine, Result};
use crate::object::Dense;
use crate::value::{Value, constant};

/// Where a call's arguments are.
#[derive(Clone, Copy, Debug)]
pub enum Arguments<'a> {
    /// In the running frame.
    Registers(&'a [u8]),
    Values(&'a [Value]),
    Elements {
        first: Address,
        count: usize,
    },
}

impl Arguments<'_> {
    pub const NONE: Arguments<'static> = Arguments::Values(&[]);

    #[inline]
    pub fn of_array(dense: Dense) -> Self {
        Arguments::Elements { first: dense.element(0), count: dense.length }
    }

    #[inline]
    pub fn len(self) -> usize {
        match self {
            Arguments::Registers(registers) => registers.len(),
            Arguments::Values(values) => values.len(),
            Arguments::Elements { count, .. } => count,
        }
    }

    /// Undefined past the end.
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn get(self, machine: &Machine, index: usize) -> Result {
        match self {
            Arguments::Registers(registers) => {
                registers.get(index).map_or(Ok(Value::UNDEFINED), |&it| machine.register(it))
            }
            Arguments::Values(values) => Ok(values.get(index).copied().unwrap_or(Value::UNDEFINED)),
            Arguments::Elements { first, count } if index < count => {
                match machine.word_at(first + index)? {
                    constant::HOLE => Ok(Value::UNDEFINED),
                    word => machine.load(word),
                }
            }
            Arguments::Elements { .. } => Ok(Value::UNDEFINED),
        }
    }

    pub fn skip(self, skipped: usize) -> Self {
        match self {
            Arguments::Registers(registers) => {
                Arguments::Registers(registers.get(skipped..).unwrap_or_default())
            }
            Arguments::Values(values) => {
                Arguments::Values(values.get(skipped..).unwrap_or_default())
            }
            Arguments::Elements { first, count } => {
                Arguments::Elements { first: first + skipped, count: count.saturating_sub(skipped) }
            }
        }
    }
}
