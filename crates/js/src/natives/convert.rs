//! Lets a native have ordinary Rust types for its parameters and its result.

use mote_heap::Word;

use crate::bigint::BigInt;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::object::{Class, Object};
use crate::strings::{PropertyKey, Str};
use crate::value::Value;

/// A parameter. An argument of the wrong type is a fault, since only the library supplies them.
pub trait FromValue: Sized {
    fn from_value(machine: &mut Machine, value: Value) -> Result<Self>;

    #[cfg_attr(target_os = "none", inline(never))]
    fn from_argument(machine: &mut Machine, arguments: &Arguments, index: usize) -> Result<Self> {
        Self::from_value(machine, arguments.get(machine, index)?)
    }
}

macro_rules! from_value {
    ($machine:ident, $value:ident; $($type:ty => $conversion:expr,)+) => {$(
        impl FromValue for $type {
            fn from_value($machine: &mut Machine, $value: Value) -> Result<Self> {
                let _ = &$machine;
                $conversion
            }
        }
    )+};
}

from_value! { machine, value;
    Value => Ok(value),
    Word => machine.store(value),
    bool => Ok(value.is_truthy()),
    f64 => value.as_number().or_fault(),
    i32 => value.as_exact_int().or_fault(),
    // Negative zero is as good an index as zero.
    usize => value.as_int().or_else(|| Some(value.as_number()? as i32)).and_then(|int| int.try_into().ok()).or_fault(),
    Class => usize::from_value(machine, value).map(|class| Class(class as u8)),
    Object => value.as_object().or_fault(),
    Option<Object> => Ok(value.as_object()),
    Str => machine.as_string(value).or_fault(),
    BigInt => machine.as_bigint(value).or_fault(),
    PropertyKey => machine.property_key(value),
}

/// A result. `None` is undefined.
pub trait IntoValue {
    fn into_value(self) -> Value;
}

macro_rules! into_value {
    ($result:ident; $($type:ty => $conversion:expr,)+) => {$(
        impl IntoValue for $type {
            fn into_value(self) -> Value {
                let $result = self;
                $conversion
            }
        }
    )+};
}

into_value! { result;
    Value => result,
    () => { let () = result; Value::UNDEFINED },
    bool => Value::bool(result),
    f64 => Value::number(result),
    i32 => Value::int(result),
    u32 => Value::unsigned(result),
    usize => Value::unsigned(result as u32),
    Object => result.into(),
    Str => result.into(),
}

impl<T: IntoValue> IntoValue for Option<T> {
    fn into_value(self) -> Value {
        self.map_or(Value::UNDEFINED, T::into_value)
    }
}

/// A function that can be a native. `Parameters` only keeps the implementations apart.
pub trait Native<Parameters> {
    fn invoke(self, machine: &mut Machine, arguments: Arguments) -> Result;
}

macro_rules! native {
    ($($parameter:ident $index:literal),*) => {
        impl<Function, Output, $($parameter),*> Native<($($parameter,)*)> for Function
        where
            Function: FnOnce(&mut Machine, $($parameter),*) -> Result<Output>,
            Output: IntoValue,
            $($parameter: FromValue,)*
        {
            #[inline(always)]
            #[allow(non_snake_case, reason = "each value is named for its type")]
            fn invoke(self, machine: &mut Machine, _arguments: Arguments) -> Result {
                $(let $parameter = $parameter::from_argument(machine, &_arguments, $index)?;)*
                self(machine, $($parameter),*).map(Output::into_value)
            }
        }
    };
}

native!();
native!(A 0);
native!(A 0, B 1);
native!(A 0, B 1, C 2);
native!(A 0, B 1, C 2, D 3);
native!(A 0, B 1, C 2, D 3, E 4);
native!(A 0, B 1, C 2, D 3, E 4, F 5);

/// A native that reads its own arguments.
impl<Function, Output> Native<Arguments<'static>> for Function
where
    Function: FnOnce(&mut Machine, Arguments) -> Result<Output>,
    Output: IntoValue,
{
    #[inline(always)]
    fn invoke(self, machine: &mut Machine, arguments: Arguments) -> Result {
        self(machine, arguments).map(Output::into_value)
    }
}
