//! The firmware's functions, in static tables.

use core::ffi::{c_char, c_void};
use core::ptr;

use motevm::{Error, Natives, Scope, Value};

use crate::board::Firmware;
use crate::pointers::Fence;
use crate::scope::mote_scope_t;
use crate::status::*;

/// How many items a native's `args` always has. Those that the program left out are undefined, and
/// `mote_argument` gives any more.
pub const MOTE_ARGS: usize = 6;

/// `*result` starts as undefined. Any status but MOTE_OK is thrown, so a native may pass on that of
/// a function which failed. It must return, and not `longjmp` or unwind.
pub type mote_native_fn_t = Option<
    unsafe extern "C" fn(
        scope: mote_scope_t,
        user: *mut c_void,
        args: *const Value,
        result: *mut Value,
    ) -> mote_status_t,
>;

#[repr(C)]
pub struct mote_native_t {
    pub name: *const c_char,
    pub call: mote_native_fn_t,
}

/// What a program imports from "native:NAME". The functions of a module named "" are globals. A
/// module may also be the class of foreign objects, whose methods are its functions.
#[repr(C)]
pub struct mote_module_t {
    pub name: *const c_char,
    pub functions: *const mote_native_t,
    pub function_count: usize,
    /// Called once for each foreign object of this class, when it has been collected or its process
    /// has ended. It may be NULL.
    pub finalize: Option<unsafe extern "C" fn(user: *mut c_void, pointer: *mut c_void)>,
}

/// The most modules, and the most functions in one.
pub const MOTE_MOST_NAMES: usize = 32768;

pub(crate) struct Tables(&'static [mote_module_t]);

impl Tables {
    /// The modules, and all that they point to, must be NULL or stay as they are.
    pub unsafe fn new(modules: *const mote_module_t, count: usize) -> Result<Tables> {
        let require = |is_met: bool| is_met.then_some(()).ok_or(Failure::of(MOTE_ERR_ARGUMENT));
        require(count <= MOTE_MOST_NAMES)?;
        // SAFETY: the caller's promise is the same.
        unsafe {
            let modules = Fence::NONE.items(modules, count)?;
            for module in modules {
                Fence::NONE.c_text(module.name)?;
                require(module.function_count <= MOTE_MOST_NAMES)?;
                for function in Fence::NONE.items(module.functions, module.function_count)? {
                    Fence::NONE.c_text(function.name).and(require(function.call.is_some()))?;
                }
            }
            Ok(Tables(modules))
        }
    }

    fn function(&self, module: u16, function: u16) -> Option<&mote_native_t> {
        let module = self.0.get(usize::from(module))?;
        // SAFETY: `new` was promised that the tables stay.
        let functions = unsafe { Fence::NONE.items(module.functions, module.function_count) };
        functions.ok()?.get(usize::from(function))
    }
}

impl Natives<Firmware> for Tables {
    fn module_name(&self, module: u16) -> Option<&str> {
        // SAFETY: `new` was promised that the names stay.
        unsafe { Fence::NONE.c_text(self.0.get(usize::from(module))?.name) }.ok()
    }

    fn function_name(&self, module: u16, function: u16) -> Option<&str> {
        // SAFETY: `new` was promised that the names stay.
        unsafe { Fence::NONE.c_text(self.function(module, function)?.name) }.ok()
    }

    fn call(
        &self,
        &mut Firmware(vm): &mut Firmware,
        scope: &mut Scope,
        module: u16,
        function: u16,
    ) -> motevm::Result<Value> {
        let call = self.function(module, function).and_then(|it| it.call).ok_or(Error::Stale)?;
        let (mut args, mut result) = ([Value::UNDEFINED; MOTE_ARGS], Value::UNDEFINED);
        for (index, arg) in args.iter_mut().enumerate().take(scope.argument_count()?) {
            *arg = scope.argument(index)?;
        }
        // SAFETY: the firmware gave the function, and these outlive the call.
        let native = |scope| unsafe { call(scope, vm.user, args.as_ptr(), &raw mut result) };
        mote_scope_t::lend(vm, scope, native).map(|()| result).map_err(|failure| failure.error)
    }

    fn finalize(&self, Firmware(vm): &mut Firmware, module: u16, token: u64) {
        if let Some(finalize) = self.0.get(usize::from(module)).and_then(|it| it.finalize) {
            // SAFETY: the firmware gave the function, to be called with its own pointers.
            unsafe { finalize(vm.user, ptr::with_exposed_provenance_mut(token as usize)) }
        }
    }
}

/// A native's `this`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_this(scope: mote_scope_t, value: *mut Value) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(value, |_, scope| Ok(scope.this()?)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_argument_count(
    scope: mote_scope_t,
    count: *mut usize,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(count, |_, scope| Ok(scope.argument_count()?)) }
}

/// Undefined past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_argument(
    scope: mote_scope_t,
    index: usize,
    value: *mut Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.give(value, |_, scope| Ok(scope.argument(index)?)) }
}

/// Gives the status that a native returns to throw this value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_throw(scope: mote_scope_t, value: Value) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { scope.attempt(|_, scope| Ok(scope.kind(value).and(Err(Error::Throw(value)))?)) }
}

/// Gives the status that a native returns to throw an `Error` with this message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_throw_error(
    scope: mote_scope_t,
    message: *const c_char,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        scope.attempt(|fence, scope| Err(Error::Throw(scope.error(fence.c_text(message)?)?).into()))
    }
}

/// Charges the process for a native's long work, so that others get their turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_charge(scope: mote_scope_t, reductions: u32) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        scope.attempt(|_, scope| {
            scope.charge(reductions);
            Ok(())
        })
    }
}
