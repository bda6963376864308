//! Starting, stopping and removing a device's apps, and finding one that is running.

use core::ffi::c_char;

use motevm::App;
use motevm::device::{Device, Outcome};

use super::Manager;
use super::flash::Chip;
use crate::board::Firmware;
use crate::machine::mote_vm_t;
use crate::status::*;

/// As [`Manager::run`], for a command that names an app.
unsafe fn command(
    vm: *mut mote_vm_t,
    name: *const c_char,
    command: fn(&mut Device<'static, Firmware, Chip>, &str) -> Outcome,
) -> mote_status_t {
    // SAFETY: the caller's promises are the same.
    unsafe {
        Manager::run(vm, |vm, manager| {
            let name = vm.fence.c_text(name)?;
            manager.device.flash().check_apart(name.as_ptr().cast(), name.len())?;
            manager.ask(|it| command(&mut it.device, name))
        })
    }
}

/// Starts an app that is not running, without waiting for its back-off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_start_app(vm: *mut mote_vm_t, name: *const c_char) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { command(vm, name, Device::start) }
}

/// Ends an app's processes. It stays stopped through a reset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_stop_app(vm: *mut mote_vm_t, name: *const c_char) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { command(vm, name, Device::stop) }
}

/// Removes an app, with its data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_remove_app(vm: *mut mote_vm_t, name: *const c_char) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { command(vm, name, Device::remove) }
}

/// Frees an app's previous version, without waiting for its probation to end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_keep_app(vm: *mut mote_vm_t, name: *const c_char) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { command(vm, name, Device::keep) }
}

/// Gives what `mote_call` and its kin take, or MOTE_ERR_ENDED if the app is not running. That is
/// stale once the app stops, crashes or is updated, until this gives the number out again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_find_app(
    vm: *mut mote_vm_t,
    name: *const c_char,
    app: *mut App,
) -> mote_status_t {
    const IDLE: Failure = Failure::new(MOTE_ERR_ENDED, "the app is not running");
    // SAFETY: the contract.
    unsafe {
        Manager::run(vm, |vm, manager| {
            let (out, name) = (vm.fence.out(app)?, vm.fence.c_text(name)?);
            manager.ask(|it| it.device.find(name))?;
            let app = manager.device.app(name).ok_or(IDLE)?;
            vm.loaded.add(app);
            out.set(app);
            Ok(())
        })
    }
}
