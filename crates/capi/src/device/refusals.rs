//! Why a device did not do as it was asked.

use motevm::device::{Cause, Outcome};

use super::Manager;
use crate::machine::mote_vm_t;
use crate::status::*;

/// The numbers are those of the link and of the store, and never change.
pub type mote_cause_t = u32;

pub const MOTE_CAUSE_NONE: mote_cause_t = 0;
pub const MOTE_CAUSE_NO_SUCH_APP: mote_cause_t = 5;
/// The install was displaced by another, was never begun, or has the wrong length.
pub const MOTE_CAUSE_INTERRUPTED: mote_cause_t = 6;
pub const MOTE_CAUSE_FLASH_FAILED: mote_cause_t = 7;
/// The figure is the bytes that are free for packages.
pub const MOTE_CAUSE_FLASH_FULL: mote_cause_t = 8;
/// The figure is the most bytes that a package may have.
pub const MOTE_CAUSE_TOO_LARGE: mote_cause_t = 9;
pub const MOTE_CAUSE_MALFORMED: mote_cause_t = 10;
/// The package's checksum does not match.
pub const MOTE_CAUSE_DAMAGED: mote_cause_t = 11;
pub const MOTE_CAUSE_UNSIGNED: mote_cause_t = 12;
pub const MOTE_CAUSE_UNTRUSTED: mote_cause_t = 13;
/// The package's signature does not match.
pub const MOTE_CAUSE_ALTERED: mote_cause_t = 14;
/// The figure is the number of the verifier's rule.
pub const MOTE_CAUSE_UNSOUND: mote_cause_t = 15;
pub const MOTE_CAUSE_MISSING_ENGINE: mote_cause_t = 16;
/// The figure of this and the next two is a place in the manifest's list, from zero.
pub const MOTE_CAUSE_MISSING_PART: mote_cause_t = 17;
pub const MOTE_CAUSE_MISSING_NATIVE: mote_cause_t = 18;
/// It asks for a capability that the device does not grant.
pub const MOTE_CAUSE_FORBIDDEN: mote_cause_t = 19;
/// The figure of this and the next is the most that it could have, in bytes.
pub const MOTE_CAUSE_TOO_MUCH_MEMORY: mote_cause_t = 20;
pub const MOTE_CAUSE_TOO_MUCH_STORAGE: mote_cause_t = 21;
/// The figure is the slot of the app, which has a later version.
pub const MOTE_CAUSE_OLDER: mote_cause_t = 22;
pub const MOTE_CAUSE_BAD_NAME: mote_cause_t = 23;
/// The figure is how many the device can hold.
pub const MOTE_CAUSE_TOO_MANY_APPS: mote_cause_t = 24;
/// There is too little RAM to start it.
pub const MOTE_CAUSE_OUT_OF_MEMORY: mote_cause_t = 25;
/// The apps' data has filled the journal.
pub const MOTE_CAUSE_DATA_FULL: mote_cause_t = 27;
/// An update's classes, fields or final static arrays differ from those of the applets that are installed.
pub const MOTE_CAUSE_LAYOUT: mote_cause_t = 28;
/// The device has no card.
pub const MOTE_CAUSE_NO_CARD: mote_cause_t = 29;
/// The card's response was not fetched in time.
pub const MOTE_CAUSE_RESPONSE_LOST: mote_cause_t = 30;
/// A command APDU does not fit a frame of the link.
pub const MOTE_CAUSE_COMMAND_TOO_LONG: mote_cause_t = 31;

#[repr(C)]
pub struct mote_refusal_t {
    pub cause: mote_cause_t,
    /// The cause says what it means, if anything.
    pub figure: u32,
}

impl Manager {
    /// Puts the device's answer in C's terms.
    pub(super) fn ask<T>(&mut self, request: impl FnOnce(&mut Self) -> Outcome<T>) -> Result<T> {
        request(self).map_err(|refusal| {
            if refusal.cause == Cause::Busy {
                return Failure::new(MOTE_ERR_UNFINISHED, refusal.cause.reason());
            }
            self.refusal = Some(refusal);
            Failure::new(MOTE_ERR_REFUSED, refusal.cause.reason())
        })
    }
}

/// Why a function of the device last gave MOTE_ERR_REFUSED. `mote_error` has the text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_last_refusal(
    vm: *mut mote_vm_t,
    refusal: *mut mote_refusal_t,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        Manager::run(vm, |vm, manager| {
            let (cause, figure) =
                manager.refusal.map_or((MOTE_CAUSE_NONE, 0), |it| (it.cause as u32, it.figure));
            vm.fence.out(refusal)?.set(mote_refusal_t { cause, figure });
            Ok(())
        })
    }
}
