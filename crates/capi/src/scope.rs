//! Visits to a process, and keeping values beyond them.

use core::cell::Cell;
use core::ffi::c_void;
use core::ptr::{self, NonNull};

use motevm::{Pid, Scope, Value};

use crate::machine::mote_vm_t;
use crate::pointers::Fence;
use crate::status::*;

/// One visit to a process, given to a native or a visitor. Once that returns, any use of the scope
/// is MOTE_ERR_STALE.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct mote_scope_t {
    pub vm: *mut mote_vm_t,
    pub serial: u32,
}

/// The scope that C may use now, if any. C has only its serial number, so it cannot keep a pointer.
#[derive(Default)]
pub(crate) struct OpenScope {
    scope: Cell<Option<NonNull<Scope<'static, 'static, 'static>>>>,
    serial: Cell<u32>,
}

impl mote_scope_t {
    /// Lends a scope to one of the firmware's functions.
    pub(crate) fn lend(
        vm: &mote_vm_t,
        scope: &mut Scope,
        function: impl FnOnce(mote_scope_t) -> mote_status_t,
    ) -> Result<()> {
        let (open, serial) = (&vm.scope, vm.scope.serial.get().wrapping_add(1));
        open.serial.set(serial);
        open.scope.set(Some(NonNull::from(scope).cast()));
        let lent = mote_scope_t { vm: ptr::from_ref(vm).cast_mut(), serial };
        let result = vm.report.watch(|| function(lent));
        open.scope.set(None);
        result
    }

    /// As [`mote_vm_t::attempt`], in this scope.
    pub(crate) unsafe fn attempt(
        self,
        work: impl FnOnce(&Fence, &mut Scope) -> Result<()>,
    ) -> mote_status_t {
        const ENDED: Failure = Failure::new(MOTE_ERR_STALE, "the scope has ended");
        // SAFETY: the caller answers for the machine. The scope is there only during `lend`, which
        // does not touch it meanwhile, and no work on a scope calls the firmware.
        unsafe {
            mote_vm_t::attempt(self.vm, |vm| {
                let scope = vm.scope.scope.get().filter(|_| vm.scope.serial.get() == self.serial);
                work(&vm.fence, scope.ok_or(ENDED)?.as_mut())
            })
        }
    }

    /// As [`Self::attempt`], for work with one result. `out` must be NULL or writable.
    pub(crate) unsafe fn give<T>(
        self,
        out: *mut T,
        work: impl FnOnce(&Fence, &mut Scope) -> Result<T>,
    ) -> mote_status_t {
        // SAFETY: the caller's promises are the same.
        unsafe {
            self.attempt(|fence, scope| {
                let out = fence.out(out)?;
                work(fence, scope).map(|result| out.set(result))
            })
        }
    }
}

pub type mote_visitor_t =
    Option<unsafe extern "C" fn(scope: mote_scope_t, context: *mut c_void) -> mote_status_t>;

/// Visits a process between its turns, and gives what the visitor returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_enter(
    vm: *mut mote_vm_t,
    process: Pid,
    visitor: mote_visitor_t,
    context: *mut c_void,
) -> mote_status_t {
    // SAFETY: the contract, and the firmware gave the visitor to be called with this context.
    unsafe {
        mote_vm_t::run(vm, |vm, runtime| {
            let visitor = visitor.ok_or(Failure::argument("the visitor is NULL"))?;
            runtime.enter(process, |scope| {
                Ok(mote_scope_t::lend(vm, scope, |scope| visitor(scope, context)))
            })?
        })
    }
}

/// The process that a scope is in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_process(scope: mote_scope_t, process: *mut Pid) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(process, |_, scope| Ok(scope.process()?)) }
}

/// Gives a value that stays good in this process until it is released. The process does not end for
/// lack of work meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_retain(
    scope: mote_scope_t,
    value: Value,
    retained: *mut Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        scope.give(retained, |_, scope| Ok(scope.kind(value).and_then(|_| scope.retain(value))?))
    }
}

/// It does nothing to a good value that was not retained.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_release(scope: mote_scope_t, value: Value) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.attempt(|_, scope| Ok(scope.kind(value).and_then(|_| scope.release(value))?)) }
}
