//! Values that the firmware makes.

use core::ffi::{c_char, c_void};

use motevm::{IntoValue, Value};

use crate::scope::mote_scope_t;
use crate::status::*;

/// A copy of the text. `mote_pool_string_value` makes a string without one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_new_string(
    scope: mote_scope_t,
    text: *const c_char,
    length: usize,
    string: *mut Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(string, |fence, scope| Ok(scope.string(fence.text(text, length)?)?)) }
}

/// A `Uint8Array` with a copy of the bytes, or with zeros if `bytes` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_new_buffer(
    scope: mote_scope_t,
    bytes: *const c_void,
    length: usize,
    buffer: *mut Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        scope.give(buffer, |fence, scope| match bytes.is_null() {
            true => Ok(scope.buffer(length)?),
            false => Ok(fence.items(bytes.cast::<u8>(), length)?.into_value(scope)?),
        })
    }
}

/// An array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_new_list(
    scope: mote_scope_t,
    items: *const Value,
    count: usize,
    list: *mut Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(list, |fence, scope| Ok(scope.list(fence.items(items, count)?)?)) }
}

/// An empty object, to fill with `mote_set`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_new_object(scope: mote_scope_t, object: *mut Value) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(object, |_, scope| Ok(scope.object(&[])?)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_new_error(
    scope: mote_scope_t,
    message: *const c_char,
    error: *mut Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(error, |fence, scope| Ok(scope.error(fence.c_text(message)?)?)) }
}

/// One of the functions in the tables, as a value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_new_native(
    scope: mote_scope_t,
    module: *const c_char,
    name: *const c_char,
    native: *mut Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        scope.give(native, |fence, scope| {
            Ok(scope.native(fence.c_text(module)?, fence.c_text(name)?)?)
        })
    }
}

/// Wraps any pointer, as an object of the module with this name. That module's finaliser gets the
/// pointer in the end, unless this fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_new_foreign(
    scope: mote_scope_t,
    class_name: *const c_char,
    pointer: *mut c_void,
    object: *mut Value,
) -> mote_status_t {
    let token = pointer.expose_provenance() as u64;
    // SAFETY: the contract.
    unsafe {
        scope.give(object, |fence, scope| Ok(scope.foreign(fence.c_text(class_name)?, token)?))
    }
}

/// Sets a property of a plain object, a foreign one or the global one. Outside a native, it is
/// MOTE_ERR_BUSY unless the process is idle or has yet to start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_set(
    scope: mote_scope_t,
    object: Value,
    name: *const c_char,
    value: Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.attempt(|fence, scope| Ok(scope.set(object, fence.c_text(name)?, value)?)) }
}
