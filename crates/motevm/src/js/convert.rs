//! Between values and ordinary Rust types. Nothing is coerced: a value of the wrong type is an error.

use mote_js::{Memory, Place};

use crate::{Error, Result, Scope, Value};

pub trait FromValue: Sized {
    fn from_value(scope: &mut Scope, value: Value) -> Result<Self>;
}

pub trait IntoValue {
    fn into_value(self, scope: &mut Scope) -> Result<Value>;
}

/// The loan with this key, as a native's result or a call's argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lent(pub u16);

macro_rules! conversions {
    ($scope:ident, $it:ident; $($type:ty: $into:expr $(, $from:expr)?;)+) => {$(
        impl IntoValue for $type {
            #[allow(unused_variables, reason = "some conversions need neither")]
            fn into_value(self, $scope: &mut Scope) -> Result<Value> {
                let $it = self;
                $into
            }
        }

        $(impl FromValue for $type {
            #[allow(unused_variables, reason = "some conversions need no value")]
            fn from_value(_: &mut Scope, $it: Value) -> Result<Self> {
                $from
            }
        })?
    )+};
}

conversions! { scope, it;
    Value: Ok(it), Ok(it);
    (): Ok(Value::UNDEFINED), Ok(());
    bool: Ok(Value::boolean(it)), it.as_boolean().ok_or(Error::Expected("a boolean"));
    f64: Ok(Value::number(it)), it.as_number().ok_or(Error::Expected("a number"));
    f32: Ok(Value::number(it.into())), it.as_number().map(|it| it as f32).ok_or(Error::Expected("a number"));
    i8: Ok(Value::integer(it.into())), whole(it, "a whole number from -128 to 127");
    u8: Ok(Value::integer(it.into())), whole(it, "a whole number from 0 to 255");
    i16: Ok(Value::integer(it.into())), whole(it, "a whole number from -32768 to 32767");
    u16: Ok(Value::integer(it.into())), whole(it, "a whole number from 0 to 65535");
    i32: Ok(Value::integer(it)), whole(it, "a whole number of 32 bits");
    u32: Ok(Value::number(it.into())), whole(it, "a whole number from 0 to 4294967295");
    usize: Ok(Value::number(it as f64)), whole::<u32>(it, "a length or an index").map(|it| it as usize);
    &str: scope.string(it);
    &[u8]: scope.buffer(it.len()).and_then(|copy| scope.bytes_mut(copy).map(|to| to.copy_from_slice(it)).and(Ok(copy)));
    Lent: scope.lent(it.0);
}

fn whole<T: TryFrom<i64>>(value: Value, expected: &'static str) -> Result<T> {
    let whole = value.as_number().filter(|&number| number as i64 as f64 == number);
    whole.and_then(|number| T::try_from(number as i64).ok()).ok_or(Error::Expected(expected))
}

/// A `Uint8Array`.
impl<const N: usize> IntoValue for [u8; N] {
    fn into_value(self, scope: &mut Scope) -> Result<Value> {
        self.as_slice().into_value(scope)
    }
}

/// `None` is undefined.
impl<T: IntoValue> IntoValue for Option<T> {
    fn into_value(self, scope: &mut Scope) -> Result<Value> {
        self.map_or(Ok(Value::UNDEFINED), |it| it.into_value(scope))
    }
}

impl<T: IntoValue> IntoValue for Result<T> {
    fn into_value(self, scope: &mut Scope) -> Result<Value> {
        self?.into_value(scope)
    }
}

/// Undefined and null are `None`.
impl<T: FromValue> FromValue for Option<T> {
    fn from_value(scope: &mut Scope, value: Value) -> Result<Self> {
        match value {
            Value::UNDEFINED | Value::NULL => Ok(None),
            value => T::from_value(scope, value).map(Some),
        }
    }
}

/// A native's parameter: a [`FromValue`], or a `&str` or `&[u8]` that is read where it lies.
pub trait Argument {
    type Located<'p>;
    type Borrowed<'m>;

    /// The only step that may allocate.
    fn prepare(_: &mut Scope, value: Value) -> Result<Value> {
        Ok(value)
    }

    fn locate<'p>(scope: &mut Scope<'_, 'p, '_>, value: Value) -> Result<Self::Located<'p>>;

    fn borrow<'m, 'p: 'm>(memory: Memory<'m>, it: Self::Located<'p>) -> Result<Self::Borrowed<'m>>;
}

macro_rules! owned_argument {
    ($($type:ty),+) => {$(
        impl Argument for $type {
            type Located<'p> = Self;
            type Borrowed<'m> = Self;

            fn locate(scope: &mut Scope, value: Value) -> Result<Self> {
                Self::from_value(scope, value)
            }

            fn borrow<'m, 'p: 'm>(_: Memory<'m>, it: Self::Located<'p>) -> Result<Self> {
                Ok(it)
            }
        }
    )+};
}

owned_argument!(Value, bool, f64, f32, i8, u8, i16, u16, i32, u32, usize);
owned_argument!(Option<Value>, Option<bool>, Option<f64>, Option<f32>, Option<i8>, Option<u8>);
owned_argument!(Option<i16>, Option<u16>, Option<i32>, Option<u32>, Option<usize>);

impl Argument for &str {
    type Located<'p> = Place<'p>;
    type Borrowed<'m> = &'m str;

    fn prepare(scope: &mut Scope, value: Value) -> Result<Value> {
        scope.encode(value)
    }

    fn locate<'p>(scope: &mut Scope<'_, 'p, '_>, value: Value) -> Result<Place<'p>> {
        scope.locate_text(value)
    }

    fn borrow<'m, 'p: 'm>(memory: Memory<'m>, it: Place<'p>) -> Result<&'m str> {
        memory.text(it)
    }
}

impl Argument for &[u8] {
    type Located<'p> = Place<'p>;
    type Borrowed<'m> = &'m [u8];

    fn locate<'p>(scope: &mut Scope<'_, 'p, '_>, value: Value) -> Result<Place<'p>> {
        scope.locate_bytes(value)
    }

    fn borrow<'m, 'p: 'm>(memory: Memory<'m>, it: Place<'p>) -> Result<&'m [u8]> {
        memory.bytes(it)
    }
}

/// What a program's function is called with: a tuple of up to six [`IntoValue`]s.
pub trait Arguments {
    fn with_values<T>(
        self,
        scope: &mut Scope,
        then: impl FnOnce(&mut Scope, &[Value]) -> Result<T>,
    ) -> Result<T>;
}

macro_rules! arguments {
    ($($item:ident $index:tt),*) => {
        impl<$($item: IntoValue),*> Arguments for ($($item,)*) {
            fn with_values<T>(
                self,
                scope: &mut Scope,
                then: impl FnOnce(&mut Scope, &[Value]) -> Result<T>,
            ) -> Result<T> {
                let values = [$(self.$index.into_value(scope)?),*];
                then(scope, &values)
            }
        }
    };
}

arguments!();
arguments!(A 0);
arguments!(A 0, B 1);
arguments!(A 0, B 1, C 2);
arguments!(A 0, B 1, C 2, D 3);
arguments!(A 0, B 1, C 2, D 3, E 4);
arguments!(A 0, B 1, C 2, D 3, E 4, F 5);
