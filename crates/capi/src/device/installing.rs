//! A package's way in from the firmware's own transport.

use core::ffi::c_void;

use super::Manager;
use crate::machine::mote_vm_t;
use crate::status::*;

/// Makes room for a package of `length` bytes. Any install that was under way is given up, so one
/// that is never finished needs no cleaning up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_begin_install(vm: *mut mote_vm_t, length: u32) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { Manager::run(vm, |_, manager| manager.ask(|it| it.device.begin_install(length))) }
}

/// Takes the package's next bytes, in pieces of any size, and says how many it took. It stops short
/// after an erase, but always takes at least one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_feed(
    vm: *mut mote_vm_t,
    bytes: *const c_void,
    length: usize,
    taken: *mut usize,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        Manager::run(vm, |vm, manager| {
            manager.device.flash().check_apart(bytes, length)?;
            let (out, bytes) = (vm.fence.out(taken)?, vm.fence.items(bytes.cast(), length)?);
            out.set(manager.ask(|it| it.device.feed(bytes))?);
            Ok(())
        })
    }
}

/// Checks the package and, if it passes, puts it in place of any app of its name and starts it. A
/// refusal changes nothing. It is MOTE_ERR_UNFINISHED many times first. `slot` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_finish_install(vm: *mut mote_vm_t, slot: *mut u8) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        Manager::run(vm, |vm, manager| {
            let out = vm.fence.optional_out(slot)?;
            let slot = manager.ask(|it| it.device.finish_install())?;
            if let Some(out) = out {
                out.set(slot.0);
            }
            Ok(())
        })
    }
}
