//! Calling a program's functions.

use core::ffi::c_char;

use motevm::{App, Arguments, Call, Error, FromValue, Pid, Scope, Value};

use crate::board::Firmware;
use crate::machine::mote_vm_t;
use crate::runner::Runtime;
use crate::scope::mote_scope_t;
use crate::status::*;

/// A call that is under way. To abandon one, release its value.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct mote_call_t {
    pub process: Pid,
    pub value: Value,
}

struct Values<'a>(&'a [Value]);

impl Arguments for Values<'_> {
    fn with_values<T>(
        self,
        scope: &mut Scope,
        then: impl FnOnce(&mut Scope, &[Value]) -> motevm::Result<T>,
    ) -> motevm::Result<T> {
        then(scope, self.0)
    }
}

struct Retained(Value);

impl FromValue for Retained {
    fn from_value(scope: &mut Scope, value: Value) -> motevm::Result<Self> {
        scope.retain(value).map(Retained)
    }
}

fn explain(vm: &mote_vm_t, runtime: &mut Runtime, error: Error) -> Failure {
    match error {
        Error::Threw => vm.report.explain(MOTE_ERR_THREW, &[runtime.error()]),
        error => error.into(),
    }
}

/// Calls a global or exported function of an app's first process, which it keeps alive, and steps
/// until that returns. If the function returns a promise, the outcome is the promise's.
///
/// An argument that is a handle must have been retained. A result that is one is retained, for the
/// caller to release, unless `result` is NULL. After MOTE_ERR_THREW, `mote_error` has the text. If
/// the function waits, or takes more than `reductions`, this is MOTE_ERR_UNFINISHED, and the
/// function carries on unwatched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_call(
    vm: *mut mote_vm_t,
    app: App,
    name: *const c_char,
    args: *const Value,
    count: usize,
    reductions: u32,
    result: *mut Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        mote_vm_t::drive(vm, |vm, runner| {
            let (app, board) = (vm.loaded.check(app)?, &mut Firmware(vm));
            let (name, args) = (vm.fence.c_text(name)?, Values(vm.fence.items(args, count)?));
            let out = vm.fence.optional_out(result)?;
            let call = runner.with(|runtime| Ok(runtime.start_call(app, name, args)?))?;
            runner.await_call(board, call, reductions);
            runner.with(|runtime| {
                let called = match out {
                    None => runtime.end_call(app, call),
                    Some(out) => runtime.end_call(app, call).map(|Retained(it)| out.set(it)),
                };
                called.map_err(|error| match error {
                    Error::Ended => {
                        vm.report.explain(MOTE_ERR_ENDED, &[error.reason(), ": ", runtime.error()])
                    }
                    error => explain(vm, runtime, error),
                })
            })
        })
    }
}

/// Has the process call a function, or the global that a string names, when it is next idle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_start_call(
    scope: mote_scope_t,
    function: Value,
    args: *const Value,
    count: usize,
    call: *mut mote_call_t,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        scope.give(call, |fence, scope| {
            let value = scope.call(function, fence.items(args, count)?)?;
            Ok(mote_call_t { process: scope.process()?, value: scope.retain(value)? })
        })
    }
}

/// Gives a call's outcome as `mote_call` does, after which the call is stale. Until there is one it
/// is MOTE_ERR_UNFINISHED: step, and ask again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_finish_call(
    vm: *mut mote_vm_t,
    call: mote_call_t,
    result: *mut Value,
) -> mote_status_t {
    let call = Call { process: call.process, value: call.value };
    // SAFETY: the contract.
    unsafe {
        mote_vm_t::run(vm, |vm, runtime| {
            let out = vm.fence.optional_out(result)?;
            let finished = runtime.finish_call(call, |scope, value| {
                out.map_or(Ok(()), |out| scope.retain(value).map(|it| out.set(it)))
            });
            finished.map_err(|error| explain(vm, runtime, error))
        })
    }
}

/// As `mote_start_call`, for a callback whose outcome nobody wants. What it throws is uncaught.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_queue(
    scope: mote_scope_t,
    function: Value,
    args: *const Value,
    count: usize,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.attempt(|fence, scope| Ok(scope.queue(function, fence.items(args, count)?)?)) }
}
