//! Promises that a driver completes.

use core::ffi::c_char;

use motevm::{Pid, Value};

use crate::machine::mote_vm_t;
use crate::scope::mote_scope_t;
use crate::status::*;

/// Its value is retained until it is completed. After that it is MOTE_ERR_STALE, and once its
/// process has gone, MOTE_ERR_ENDED.
#[repr(C)]
pub struct mote_promise_t {
    pub process: Pid,
    pub value: Value,
}

/// A native makes one, keeps it for a driver, and returns its value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_new_promise(
    scope: mote_scope_t,
    promise: *mut mote_promise_t,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        scope.give(promise, |_, scope| {
            let value = scope.promise()?;
            Ok(mote_promise_t { process: scope.process()?, value: scope.retain(value)? })
        })
    }
}

/// Fulfils a promise, between steps. A value that is a handle must have been retained.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_resolve(
    vm: *mut mote_vm_t,
    promise: mote_promise_t,
    value: Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        mote_vm_t::run(vm, |_, runtime| {
            Ok(runtime.enter(promise.process, |scope| scope.settle(promise.value, Ok(value)))?)
        })
    }
}

/// Rejects a promise with an `Error`, between steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_reject(
    vm: *mut mote_vm_t,
    promise: mote_promise_t,
    message: *const c_char,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        mote_vm_t::run(vm, |vm, runtime| {
            let message = vm.fence.c_text(message)?;
            Ok(runtime.enter(promise.process, |scope| {
                scope.error(message).and_then(|error| scope.settle(promise.value, Err(error)))
            })?)
        })
    }
}

/// Fulfils or rejects a promise with any value, from a scope in its process.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_settle(
    scope: mote_scope_t,
    promise: mote_promise_t,
    is_fulfilled: bool,
    value: Value,
) -> mote_status_t {
    let outcome = if is_fulfilled { Ok(value) } else { Err(value) };
    // SAFETY: the contract.
    unsafe { scope.attempt(|_, scope| Ok(scope.settle(promise.value, outcome)?)) }
}
