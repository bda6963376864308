//! The values that need no scope. Nothing is coerced.

use motevm::Value;

use crate::pointers::Fence;
use crate::status::*;

#[unsafe(no_mangle)]
pub extern "C" fn mote_undefined() -> Value {
    Value::UNDEFINED
}

#[unsafe(no_mangle)]
pub extern "C" fn mote_null() -> Value {
    Value::NULL
}

#[unsafe(no_mangle)]
pub extern "C" fn mote_boolean(boolean: bool) -> Value {
    Value::boolean(boolean)
}

#[unsafe(no_mangle)]
pub extern "C" fn mote_integer(integer: i32) -> Value {
    Value::integer(integer)
}

/// A whole number that fits in 32 bits becomes an integer.
#[unsafe(no_mangle)]
pub extern "C" fn mote_number(number: f64) -> Value {
    Value::number(number)
}

#[unsafe(no_mangle)]
pub extern "C" fn mote_is_undefined(value: Value) -> bool {
    value == Value::UNDEFINED
}

#[unsafe(no_mangle)]
pub extern "C" fn mote_is_null(value: Value) -> bool {
    value == Value::NULL
}

#[unsafe(no_mangle)]
pub extern "C" fn mote_is_boolean(value: Value) -> bool {
    value.as_boolean().is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn mote_is_integer(value: Value) -> bool {
    value.as_integer().is_some()
}

/// An integer is a number too.
#[unsafe(no_mangle)]
pub extern "C" fn mote_is_number(value: Value) -> bool {
    value.as_number().is_some()
}

/// `out` must be NULL or writable.
unsafe fn give<T>(out: *mut T, found: Option<T>, otherwise: mote_status_t) -> mote_status_t {
    // SAFETY: the caller's promise is the same.
    match (unsafe { Fence::NONE.out(out) }, found) {
        (Err(failure), _) => failure.status,
        (_, None) => otherwise,
        (Ok(out), Some(found)) => {
            out.set(found);
            MOTE_OK
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_to_boolean(value: Value, boolean: *mut bool) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { give(boolean, value.as_boolean(), MOTE_ERR_NOT_BOOLEAN) }
}

/// Minus zero gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_to_integer(value: Value, integer: *mut i32) -> mote_status_t {
    let whole = value.as_integer().or((value == Value::number(-0.0)).then_some(0));
    // SAFETY: the contract.
    unsafe { give(integer, whole, MOTE_ERR_NOT_INTEGER) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_to_number(value: Value, number: *mut f64) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { give(number, value.as_number(), MOTE_ERR_NOT_NUMBER) }
}
