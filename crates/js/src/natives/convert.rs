//! Lets a native have ordinary Rust types for its parameters and its result.

use mote_heap::{Address, Word};

use crate::bigint::BigInt;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::object::{Class, Object};
use crate::strings::{PropertyKey, Str};
use crate::value::Value;

/// What an argument must be made into. One of the wrong type is a fault, since only the library
/// supplies them.
#[derive(Clone, Copy)]
pub enum Kind {
    Any = 1,
    Word,
    Truth,
    Double,
    Int,
    Index,
    Object,
    String,
    Key,
}

impl Kind {
    const BITS: u32 = 4;

    fn first_in(signature: u32) -> Option<Kind> {
        use Kind::*;
        let position = (signature % (1 << Kind::BITS)).checked_sub(Any as u32)?;
        [Any, Word, Truth, Double, Int, Index, Object, String, Key].get(position as usize).copied()
    }

    #[inline(always)]
    fn check(self, machine: &mut Machine, value: Value) -> Result<u64> {
        let low = match self {
            Kind::Any => return Ok(value.bits()),
            Kind::Double => return Ok(value.as_number().or_fault()?.to_bits()),
            Kind::Word => machine.store(value)?.0,
            Kind::Truth => value.is_truthy().into(),
            Kind::Int => value.as_exact_int().or_fault()? as u32,
            Kind::Index => {
                // Negative zero is as good an index as zero.
                let int = value.as_int().or_else(|| Some(value.as_number()? as i32));
                int.and_then(|int| int.try_into().ok()).or_fault()?
            }
            Kind::Object => value.as_object().or_fault()?.0.0,
            Kind::String => machine.as_string(value).or_fault()?.0.0,
            Kind::Key => machine.property_key(value)?.0.0,
        };
        Ok(low.into())
    }
}

/// A parameter's type.
pub trait Parameter: Sized {
    const KIND: Kind;

    /// Takes what [`Kind::check`] gave.
    fn from_checked(machine: &Machine, bits: u64) -> Result<Self>;

    #[inline(always)]
    fn from_argument(machine: &mut Machine, arguments: &Arguments, index: usize) -> Result<Self> {
        let bits = Self::KIND.check(machine, arguments.get(machine, index)?)?;
        Self::from_checked(machine, bits)
    }
}

macro_rules! parameters {
    ($machine:ident, $bits:ident; $($type:ty: $kind:ident => $conversion:expr,)+) => {$(
        impl Parameter for $type {
            const KIND: Kind = Kind::$kind;

            #[inline(always)]
            fn from_checked($machine: &Machine, $bits: u64) -> Result<Self> {
                let _ = $machine;
                Ok($conversion)
            }
        }
    )+};
}

parameters! { machine, bits;
    Value: Any => Value::from_written_bits(bits).or_fault()?,
    Option<Object>: Any => Value::from_written_bits(bits).and_then(Value::as_object),
    BigInt: Any => machine.as_bigint(Value::from_bits(bits)).or_fault()?,
    Word: Word => Word(bits as u32),
    bool: Truth => bits as u32 != 0,
    f64: Double => f64::from_bits(bits),
    i32: Int => bits as i32,
    usize: Index => bits as usize,
    Class: Index => Class(bits as u8),
    Object: Object => Object(Address(bits as u32)),
    Str: String => Str(Word(bits as u32)),
    PropertyKey: Key => PropertyKey(Word(bits as u32)),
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
    /// The kinds of its parameters, as [`Kind::BITS`] each, with the first lowest.
    const SIGNATURE: u32;

    fn invoke(self, machine: &mut Machine, source: &Source) -> Result;
}

macro_rules! native {
    ($($parameter:ident $index:literal),*) => {
        impl<Function, Output, $($parameter),*> Native<($($parameter,)*)> for Function
        where
            Function: FnOnce(&mut Machine, $($parameter),*) -> Result<Output>,
            Output: IntoValue,
            $($parameter: Parameter,)*
        {
            const SIGNATURE: u32 = 0 $(| ($parameter::KIND as u32) << ($index * Kind::BITS))*;

            #[inline(always)]
            #[allow(non_snake_case, reason = "each value is named for its type")]
            fn invoke(self, machine: &mut Machine, _source: &Source) -> Result {
                $(let $parameter = _source.get::<$parameter>(machine, $index)?;)*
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
    const SIGNATURE: u32 = 0;

    #[inline(always)]
    fn invoke(self, machine: &mut Machine, source: &Source) -> Result {
        self(machine, source.arguments).map(Output::into_value)
    }
}

/// Firmware checks all the natives' arguments in one loop, which is smaller. Elsewhere each
/// native checks its own, which is faster.
const CHECKS_AHEAD: bool = cfg!(target_os = "none");

/// Where a native finds its arguments.
#[repr(C)]
pub struct Source<'a> {
    checked: [u64; if CHECKS_AHEAD { 6 } else { 0 }],
    arguments: Arguments<'a>,
}

impl Source<'_> {
    #[inline(always)]
    fn get<T: Parameter>(&self, machine: &mut Machine, index: usize) -> Result<T> {
        match self.checked.get(index) {
            Some(&bits) => T::from_checked(machine, bits),
            None => T::from_argument(machine, &self.arguments, index),
        }
    }
}

/// A native in the table.
pub struct Entry {
    invoke: fn(&mut Machine, &Source) -> Result,
    signature: [u32; CHECKS_AHEAD as usize],
}

macro_rules! entry {
    ($function:expr) => {
        Entry::new(&$function, |machine, source| {
            convert::Native::invoke($function, machine, source)
        })
    };
}
pub(super) use entry;

impl Entry {
    pub const fn new<Parameters, Function: Native<Parameters>>(
        _: &Function,
        invoke: fn(&mut Machine, &Source) -> Result,
    ) -> Entry {
        Entry { invoke, signature: [Function::SIGNATURE; _] }
    }

    #[inline(always)]
    pub fn call(&self, machine: &mut Machine, arguments: Arguments) -> Result {
        let mut source = Source { checked: [0; _], arguments };
        let mut signature = self.signature.first().copied().unwrap_or(0);
        for (index, checked) in source.checked.iter_mut().enumerate() {
            let Some(kind) = Kind::first_in(signature) else { break };
            *checked = kind.check(machine, arguments.get(machine, index)?)?;
            signature >>= Kind::BITS;
        }
        (self.invoke)(machine, &source)
    }
}
