//! What a device says about itself and its apps.

use core::ffi::c_char;

use motevm::device::{Cause, Phase, Slot};

use super::Manager;
use super::refusals::mote_cause_t;
use crate::board::Firmware;
use crate::machine::mote_vm_t;
use crate::status::*;

/// Sizes are in bytes.
#[repr(C)]
pub struct mote_device_report_t {
    /// How many apps it can hold. Their slots are numbered from zero.
    pub slots: u8,
    /// The RAM for apps, and how much of it they have.
    pub memory: u32,
    pub memory_used: u32,
    /// The flash for packages, and how much of it is free.
    pub flash: u32,
    pub flash_free: u32,
    /// The flash for the apps' data.
    pub data: u32,
}

#[repr(C)]
pub struct mote_name_t {
    pub text: [c_char; 65],
}

#[repr(u32)]
pub enum mote_phase_t {
    /// It stays so through a reset.
    MOTE_APP_STOPPED,
    /// It is being verified, or is waiting to be restarted.
    MOTE_APP_STARTING,
    MOTE_APP_RUNNING,
    /// Its processes ended by themselves. It starts again at the next reset.
    MOTE_APP_FINISHED,
}

/// Sizes are in bytes.
#[repr(C)]
pub struct mote_app_report_t {
    pub phase: mote_phase_t,
    pub version: [u16; 3],
    pub previous_version: [u16; 3],
    pub has_previous: bool,
    /// How often it has crashed since it last ran for long.
    pub crashes: u16,
    /// Its package's.
    pub length: u32,
    pub checksum: u32,
    pub processes: u32,
    pub memory_used: u32,
    pub memory_quota: u32,
    pub storage_used: u32,
    pub storage_quota: u32,
    /// The time that it has run, modulo 2^32.
    pub micros: u32,
}

#[repr(C)]
pub struct mote_crash_t {
    /// If not, the rest is all zeros.
    pub has_crashed: bool,
    /// The version that crashed.
    pub version: [u16; 3],
    /// MOTE_CAUSE_NONE, unless it could not start at all.
    pub cause: mote_cause_t,
    pub text: [c_char; 201],
}

/// As much as fits before a NUL.
fn terminated<const SIZE: usize>(text: &str) -> [c_char; SIZE] {
    let mut chars = [0; SIZE];
    let bytes = text.bytes().take(text.floor_char_boundary(SIZE - 1));
    chars.iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte as c_char);
    chars
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_device_report(
    vm: *mut mote_vm_t,
    report: *mut mote_device_report_t,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        Manager::run(vm, |vm, manager| {
            let (out, report) = (vm.fence.out(report)?, manager.device.report(&mut Firmware(vm)));
            out.set(mote_device_report_t {
                slots: report.slots as u8,
                memory: report.memory,
                memory_used: report.memory_used,
                flash: report.flash,
                flash_free: report.flash_free,
                data: report.data,
            });
            Ok(())
        })
    }
}

/// The name of the app in a slot. An empty slot is refused, with MOTE_CAUSE_NO_SUCH_APP.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_app_name(
    vm: *mut mote_vm_t,
    slot: u8,
    name: *mut mote_name_t,
) -> mote_status_t {
    let read = |it: &mut Manager| {
        it.device.name(Slot(slot)).map(terminated).ok_or(Cause::NoSuchApp.into())
    };
    // SAFETY: the contract.
    unsafe {
        Manager::run(vm, |vm, manager| {
            vm.fence.out(name)?.set(mote_name_t { text: manager.ask(read)? });
            Ok(())
        })
    }
}

/// It is MOTE_ERR_UNFINISHED while the device is moving a package.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_app_report(
    vm: *mut mote_vm_t,
    name: *const c_char,
    report: *mut mote_app_report_t,
) -> mote_status_t {
    use mote_phase_t::*;
    // SAFETY: the contract.
    unsafe {
        Manager::run(vm, |vm, manager| {
            let (out, name) = (vm.fence.out(report)?, vm.fence.c_text(name)?);
            let report = manager.ask(|it| it.device.app_report(it.device.find(name)?))?;
            out.set(mote_app_report_t {
                phase: match report.phase {
                    Phase::STARTING => MOTE_APP_STARTING,
                    Phase::RUNNING => MOTE_APP_RUNNING,
                    Phase::FINISHED => MOTE_APP_FINISHED,
                    _ => MOTE_APP_STOPPED,
                },
                version: report.version,
                previous_version: report.previous_version,
                has_previous: report.has_previous != 0,
                crashes: report.crashes,
                length: report.length,
                checksum: report.checksum,
                processes: report.processes,
                memory_used: report.memory_used,
                memory_quota: report.memory_quota,
                storage_used: report.storage_used,
                storage_quota: report.storage_quota,
                micros: report.micros,
            });
            Ok(())
        })
    }
}

/// An app's last crash, which is kept through resets and updates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_last_crash(
    vm: *mut mote_vm_t,
    name: *const c_char,
    crash: *mut mote_crash_t,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        Manager::run(vm, |vm, manager| {
            let (out, name) = (vm.fence.out(crash)?, vm.fence.c_text(name)?);
            let slot = manager.ask(|it| it.device.find(name))?;
            let last = manager.device.last_crash(slot);
            let (version, cause, text) =
                last.map(|(it, text)| (it.version, it.cause.into(), text)).unwrap_or_default();
            let has_crashed = last.is_some();
            out.set(mote_crash_t { has_crashed, version, cause, text: terminated(text) });
            Ok(())
        })
    }
}
