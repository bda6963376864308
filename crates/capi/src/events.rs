//! The way in from an interrupt handler.

use motevm::{Event, Resource};

use crate::machine::mote_vm_t;
use crate::status::*;

/// How many events can wait for the next step.
pub const MOTE_MOST_EVENTS: usize = 16;

/// Sends `{ channel, value }` to the process that listens to the channel, if one does. It may be
/// called from an interrupt handler on the machine's own core, or on a computer from any thread,
/// though not from a signal handler.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_post(vm: *mut mote_vm_t, channel: u16, value: i32) -> mote_status_t {
    let event = Event { source: Resource::channel(channel), value };
    // SAFETY: the contract. Another thread may be in the machine, so only what is `Sync` is touched.
    match unsafe { mote_vm_t::at(vm) } {
        Ok(vm) => vm.events.post(event).map_or(MOTE_ERR_FULL, |()| MOTE_OK),
        Err(failure) => failure.status,
    }
}

/// Whether an event is waiting. A bare loop asks with interrupts masked, just before it sleeps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_has_events(vm: *const mote_vm_t) -> bool {
    // SAFETY: as in `mote_post`.
    unsafe { mote_vm_t::at(vm) }.is_ok_and(|vm| !vm.events.is_empty())
}
