//! The way in for `mote install` and the other commands.

use core::ffi::c_void;

use motevm::device::Port;

use super::Manager;
use crate::board::Firmware;
use crate::machine::mote_vm_t;
use crate::status::*;

/// A stream of bytes, such as a UART. Neither function may wait. A byte that is lost or spoilt is made
/// good by a retry.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct mote_port_t {
    /// Says whether a byte had come.
    pub take: Option<unsafe extern "C" fn(user: *mut c_void, byte: *mut u8) -> bool>,
    /// Says whether there was room for it.
    pub give: Option<unsafe extern "C" fn(user: *mut c_void, byte: u8) -> bool>,
}

impl mote_port_t {
    pub(super) fn is_given(&self) -> Result<bool> {
        let is_whole = self.take.is_some() == self.give.is_some();
        is_whole.then_some(self.take.is_some()).ok_or(Failure::of(MOTE_ERR_ARGUMENT))
    }
}

struct Wires {
    port: mote_port_t,
    user: *mut c_void,
}

impl Port for Wires {
    fn take(&mut self) -> Option<u8> {
        let mut byte = 0;
        // SAFETY: the firmware gave the function, and the byte outlives the call.
        unsafe { self.port.take?(self.user, &raw mut byte) }.then_some(byte)
    }

    fn give(&mut self, byte: u8) -> bool {
        // SAFETY: the firmware gave the function, to be called with this pointer.
        self.port.give.is_some_and(|give| unsafe { give(self.user, byte) })
    }
}

/// Moves what bytes it can through the port, and does a piece of any request. Call it before each
/// step, and do not sleep while it is busy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_serve_link(vm: *mut mote_vm_t, is_busy: *mut bool) -> mote_status_t {
    const NO_PORT: Failure = Failure::new(MOTE_ERR_TYPE, "the device has no port");
    // SAFETY: the contract.
    unsafe {
        Manager::run(vm, |vm, Manager { device, link, .. }| {
            let (out, (link, port)) = (vm.fence.out(is_busy)?, link.as_mut().ok_or(NO_PORT)?);
            let wires = &mut Wires { port: *port, user: vm.user };
            out.set(link.poll(device, &mut Firmware(vm), wires));
            Ok(())
        })
    }
}
