//! A device: a machine whose apps lie in flash, and come and go while it runs.

pub mod flash;
pub mod installing;
pub mod link;
pub mod lives;
pub mod refusals;
pub mod reports;
pub mod settings;

use core::ffi::c_void;

use motevm::device::{BootError, Device, Link, Refusal};
use motevm::{Call, Status};

use self::flash::{Chip, mote_flash_t};
use self::link::mote_port_t;
use self::settings::mote_settings_t;
use crate::board::Firmware;
use crate::carving::Carver;
use crate::machine::{mote_config_t, mote_vm_t};
use crate::pointers::Fence;
use crate::runner::{Runner, Runtime};
use crate::status::*;

/// Start from all zeros. It is copied, so it need not be kept.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct mote_device_config_t {
    pub flash: mote_flash_t,
    pub settings: mote_settings_t,
    /// It is left empty by a device that has no link.
    pub port: mote_port_t,
}

pub(crate) struct Manager {
    pub device: Device<'static, Firmware, Chip>,
    link: Option<(&'static mut Link, mote_port_t)>,
    refusal: Option<Refusal>,
}

impl Manager {
    /// As [`mote_vm_t::drive`], for what only a device can do.
    unsafe fn run(
        vm: *const mote_vm_t,
        work: impl FnOnce(&'static mote_vm_t, &mut Manager) -> Result<()>,
    ) -> mote_status_t {
        const PLAIN: Failure = Failure::new(MOTE_ERR_TYPE, "the machine is not a device");
        // SAFETY: the caller's promise is the same.
        unsafe {
            mote_vm_t::drive(vm, |vm, runner| {
                let manager = runner.manager().ok_or(PLAIN)?;
                let result = work(vm, manager);
                vm.loaded.keep_only(manager.device.apps());
                result
            })
        }
    }
}

impl Runner for Manager {
    fn attach(&mut self, vm: &'static mote_vm_t) {
        self.device.set_natives(&vm.tables);
        self.device.set_loans(&vm.pools);
    }

    fn lend(&mut self, work: &mut dyn FnMut(&mut Runtime)) {
        self.device.enter(work);
    }

    fn step(&mut self, board: &mut Firmware, reductions: u32) -> Status {
        let status = self.device.step(board, reductions);
        board.0.loaded.keep_only(self.device.apps());
        status
    }

    fn await_call(&mut self, board: &mut Firmware, call: Call, reductions: u32) {
        self.device.await_call(board, call, reductions);
    }

    fn manager(&mut self) -> Option<&mut Manager> {
        Some(self)
    }
}

/// As `mote_create`, for a device. It reads the flash and writes nothing, and the apps there are
/// verified and started in the first steps. Flash that holds no store is an empty one, whatever its
/// bytes. The flash's functions and the port's are given `config->user`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_create_device(
    buffer: *mut c_void,
    size: usize,
    config: *const mote_config_t,
    device: *const mote_device_config_t,
    vm: *mut *mut mote_vm_t,
) -> mote_status_t {
    // SAFETY: the contract, and all that the configurations point to is given for the machine's life.
    let create = || unsafe {
        let (out, config) = (Fence::NONE.out(vm)?, Fence::NONE.check(config, 1)?.read());
        let mote_device_config_t { flash, settings, port } = Fence::NONE.check(device, 1)?.read();
        let (chip, mut settings) = (Chip::new(flash, config.user)?, settings.check()?);
        chip.check_apart(buffer, size)?;
        let mut buffer = Carver::new(buffer.cast(), size)?;
        let link = match port.is_given()? {
            true => Some((buffer.place()?.write(Link::new()), port)),
            false => None,
        };
        let boot = |memory, options| {
            settings.options = options;
            let device = Device::new(memory, chip, settings).map_err(|error| match error {
                BootError::OutOfMemory => Failure::of(MOTE_ERR_MEMORY),
                _ => Failure::of(MOTE_ERR_INCOMPATIBLE),
            })?;
            Ok(Manager { device, link, refusal: None })
        };
        out.set(mote_vm_t::new(buffer, &config, boot)?);
        Result::Ok(())
    };
    create().map_or_else(|failure| failure.status, |()| MOTE_OK)
}
