//! What the firmware can learn of a value.

use core::ffi::{c_char, c_void};
use core::ptr;

use motevm::{Kind, Value};

use crate::pointers::Fence;
use crate::scope::mote_scope_t;
use crate::status::*;

/// One of the MOTE_KIND bits. `mote_is` takes several.
pub type mote_kind_t = u32;

pub const MOTE_KIND_UNDEFINED: mote_kind_t = 1 << 0;
pub const MOTE_KIND_NULL: mote_kind_t = 1 << 1;
pub const MOTE_KIND_BOOLEAN: mote_kind_t = 1 << 2;
pub const MOTE_KIND_INTEGER: mote_kind_t = 1 << 3;
/// Any number that is not an integer of 32 bits.
pub const MOTE_KIND_NUMBER: mote_kind_t = 1 << 4;
pub const MOTE_KIND_HEAP_STRING: mote_kind_t = 1 << 5;
/// A string that is read where it lies: in flash, or in the pool.
pub const MOTE_KIND_FOREIGN_STRING: mote_kind_t = 1 << 6;
pub const MOTE_KIND_SYMBOL: mote_kind_t = 1 << 7;
pub const MOTE_KIND_BIGINT: mote_kind_t = 1 << 8;
/// An array.
pub const MOTE_KIND_LIST: mote_kind_t = 1 << 9;
/// A typed array, a `DataView` or an `ArrayBuffer`.
pub const MOTE_KIND_BUFFER: mote_kind_t = 1 << 10;
/// Any object of no other kind.
pub const MOTE_KIND_OBJECT: mote_kind_t = 1 << 11;
pub const MOTE_KIND_CLASS: mote_kind_t = 1 << 12;
pub const MOTE_KIND_FUNCTION: mote_kind_t = 1 << 13;
/// One of the firmware's functions.
pub const MOTE_KIND_NATIVE: mote_kind_t = 1 << 14;
/// One of the firmware's pointers.
pub const MOTE_KIND_FOREIGN: mote_kind_t = 1 << 15;
pub const MOTE_ANY_STRING: mote_kind_t = MOTE_KIND_HEAP_STRING | MOTE_KIND_FOREIGN_STRING;
pub const MOTE_ANY_FUNCTION: mote_kind_t = MOTE_KIND_FUNCTION | MOTE_KIND_NATIVE;

fn bit(kind: Kind) -> mote_kind_t {
    match kind {
        Kind::Undefined => MOTE_KIND_UNDEFINED,
        Kind::Null => MOTE_KIND_NULL,
        Kind::Boolean => MOTE_KIND_BOOLEAN,
        Kind::Integer => MOTE_KIND_INTEGER,
        Kind::Number => MOTE_KIND_NUMBER,
        Kind::String => MOTE_KIND_HEAP_STRING,
        Kind::ForeignString => MOTE_KIND_FOREIGN_STRING,
        Kind::Symbol => MOTE_KIND_SYMBOL,
        Kind::BigInt => MOTE_KIND_BIGINT,
        Kind::List => MOTE_KIND_LIST,
        Kind::Buffer => MOTE_KIND_BUFFER,
        Kind::Class => MOTE_KIND_CLASS,
        Kind::Function => MOTE_KIND_FUNCTION,
        Kind::Native => MOTE_KIND_NATIVE,
        Kind::Foreign => MOTE_KIND_FOREIGN,
        _ => MOTE_KIND_OBJECT,
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_kind(
    scope: mote_scope_t,
    value: Value,
    kind: *mut mote_kind_t,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(kind, |_, scope| Ok(bit(scope.kind(value)?))) }
}

/// Whether the value is of one of these kinds. A stale one is of none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_is(scope: mote_scope_t, value: Value, kinds: mote_kind_t) -> bool {
    let mut kind = 0;
    // SAFETY: the contract.
    unsafe { mote_kind(scope, value, &raw mut kind) };
    kind & kinds != 0
}

/// A string's text, with no NUL. It may lie in the runtime's memory, so it is good only until the
/// scope is next used, or ends, and no function here takes it. A lone surrogate becomes U+FFFD.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_string(
    scope: mote_scope_t,
    string: Value,
    text: *mut *const c_char,
    length: *mut usize,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        scope.give(length, |fence, scope| {
            let (out, text) = (fence.out(text)?, scope.text(string)?);
            out.set(text.as_ptr().cast());
            Ok(text.len())
        })
    }
}

/// What a buffer holds. It is good for as long as `mote_string`'s text is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_bytes(
    scope: mote_scope_t,
    buffer: Value,
    bytes: *mut *const u8,
    length: *mut usize,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        scope.give(length, |fence, scope| {
            let (out, bytes) = (fence.out(bytes)?, scope.bytes(buffer)?);
            out.set(bytes.as_ptr());
            Ok(bytes.len())
        })
    }
}

/// As `mote_bytes`, to write to. The buffer must not be a loan. Never give the pointer to a driver
/// that keeps it: use `mote_lend_shared`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_bytes_mut(
    scope: mote_scope_t,
    buffer: Value,
    bytes: *mut *mut u8,
    length: *mut usize,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        scope.give(length, |fence, scope| {
            let (out, bytes) = (fence.out(bytes)?, scope.bytes_mut(buffer)?);
            let length = bytes.len();
            out.set(bytes.as_mut_ptr());
            Ok(length)
        })
    }
}

/// `to` must be NULL or have `capacity` bytes, and `length` must be NULL or writable.
unsafe fn copy(
    fence: &Fence,
    (bytes, ending): (&[u8], &[u8]),
    (to, capacity): (*mut u8, usize),
    length: *mut usize,
) -> Result<()> {
    // SAFETY: the caller answers for the pointers, and both copies are within the capacity.
    unsafe {
        let to = fence.check(to, capacity)?.as_ptr();
        fence.optional_out(length)?.into_iter().for_each(|out| out.set(bytes.len()));
        if bytes.len() + ending.len() > capacity {
            return Err(Failure::new(MOTE_ERR_FULL, "the value is too long"));
        }
        ptr::copy(bytes.as_ptr(), to, bytes.len());
        ptr::copy(ending.as_ptr(), to.add(bytes.len()), ending.len());
    }
    Ok(())
}

/// Copies a string's text, and a NUL. If they do not fit it copies nothing, and is MOTE_ERR_FULL.
/// Either way it gives the length without the NUL, unless `length` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_copy_string(
    scope: mote_scope_t,
    string: Value,
    to: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        scope.attempt(|fence, scope| {
            copy(fence, (scope.text(string)?.as_bytes(), &[0]), (to.cast(), capacity), length)
        })
    }
}

/// As `mote_copy_string`, for a buffer, and with no NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_copy_bytes(
    scope: mote_scope_t,
    buffer: Value,
    to: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        scope.attempt(|fence, scope| {
            copy(fence, (scope.bytes(buffer)?, &[]), (to.cast(), capacity), length)
        })
    }
}

/// How many items a list has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_length(
    scope: mote_scope_t,
    list: Value,
    length: *mut u32,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(length, |_, scope| Ok(scope.length(list)?)) }
}

/// An item of a list or of a typed array. Undefined past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_item(
    scope: mote_scope_t,
    list: Value,
    index: u32,
    item: *mut Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(item, |_, scope| Ok(scope.item(list, index)?)) }
}

/// A property that is no getter's, of an object, a class or a function. Undefined if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_get(
    scope: mote_scope_t,
    object: Value,
    name: *const c_char,
    value: *mut Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(value, |fence, scope| Ok(scope.get(object, fence.c_text(name)?)?)) }
}

/// A function, a class or a variable that the program has declared, or a property of the global
/// object. Undefined if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_global(
    scope: mote_scope_t,
    name: *const c_char,
    value: *mut Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(value, |fence, scope| Ok(scope.global(fence.c_text(name)?)?)) }
}

/// The global object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_globals(scope: mote_scope_t, object: *mut Value) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(object, |_, scope| Ok(scope.globals()?)) }
}

/// What a foreign object wraps. It is MOTE_ERR_TYPE unless the object is of this class.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_foreign(
    scope: mote_scope_t,
    object: Value,
    class_name: *const c_char,
    pointer: *mut *mut c_void,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        scope.give(pointer, |fence, scope| {
            let token = scope.token(object, fence.c_text(class_name)?)?;
            Ok(ptr::with_exposed_provenance_mut(token as usize))
        })
    }
}
