//! The control block: making one, getting into it, and ending it.

use core::cell::RefCell;
use core::ffi::{c_char, c_void};
use core::ptr;
use core::sync::atomic::{AtomicBool, Ordering};

use motevm::{Error, Events, Options, Status, Vm};

use crate::apps::Loaded;
use crate::board::{Firmware, mote_board_t};
use crate::carving::{Carver, bytes_for};
use crate::events::MOTE_MOST_EVENTS;
use crate::natives::{Tables, mote_module_t};
use crate::pointers::Fence;
use crate::pools::{Pools, mote_pool_sizes_t};
use crate::runner::{Runner, Runtime};
use crate::scope::OpenScope;
use crate::status::*;

/// Start from all zeros. It is copied, so it need not be kept.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct mote_config_t {
    pub board: mote_board_t,
    /// What the board's functions, the natives and the finalisers are given.
    pub user: *mut c_void,
    /// These, and all that they point to, must stay as they are while the machine lives.
    pub modules: *const mote_module_t,
    pub module_count: usize,
    pub pools: mote_pool_sizes_t,
    /// Moves every object at every allocation. It is very slow, and is for tests.
    pub stress: bool,
}

/// A machine. It lies at the start of its buffer, which must not be moved or copied.
pub struct mote_vm_t {
    // Callbacks and interrupts come back in, so there are only ever shared references to this.
    is_alive: AtomicBool,
    runner: RefCell<&'static mut dyn Runner>,
    pub(crate) board: mote_board_t,
    pub(crate) user: *mut c_void,
    pub(crate) fence: Fence,
    pub(crate) report: Report,
    pub(crate) scope: OpenScope,
    pub(crate) loaded: Loaded,
    pub(crate) events: Events<MOTE_MOST_EVENTS>,
    pub(crate) pools: Pools,
    pub(crate) tables: Tables,
}

impl mote_vm_t {
    /// The pointer must be NULL, or from [`mote_create`] and with its buffer still there.
    pub(crate) unsafe fn at(vm: *const mote_vm_t) -> Result<&'static mote_vm_t> {
        // SAFETY: it is neither NULL nor misaligned, and the caller answers for the rest.
        let vm = unsafe { Fence::NONE.check(vm, 1)?.as_ref() };
        Ok(vm.is_alive.load(Ordering::Relaxed).then_some(vm).ok_or(Error::Stale)?)
    }

    /// Does the work of one of the header's functions, and records how it failed. As [`Self::at`].
    pub(crate) unsafe fn attempt(
        vm: *const mote_vm_t,
        work: impl FnOnce(&'static mote_vm_t) -> Result<()>,
    ) -> mote_status_t {
        // SAFETY: the caller's promise is the same.
        match unsafe { Self::at(vm) } {
            Ok(vm) => work(vm).map_or_else(|failure| vm.report.record(failure), |()| MOTE_OK),
            Err(failure) => failure.status,
        }
    }

    /// As [`Self::attempt`], for work that cannot be done from a callback.
    pub(crate) unsafe fn drive(
        vm: *const mote_vm_t,
        work: impl FnOnce(&'static mote_vm_t, &mut (dyn Runner + 'static)) -> Result<()>,
    ) -> mote_status_t {
        const BUSY: Failure = Failure::new(MOTE_ERR_BUSY, "that cannot be done from a callback");
        // SAFETY: the caller's promise is the same.
        unsafe { Self::attempt(vm, |vm| work(vm, *vm.runner.try_borrow_mut().map_err(|_| BUSY)?)) }
    }

    /// As [`Self::drive`], for work that is the same on a device as on a plain machine.
    pub(crate) unsafe fn run(
        vm: *const mote_vm_t,
        work: impl FnOnce(&'static mote_vm_t, &mut Runtime) -> Result<()>,
    ) -> mote_status_t {
        // SAFETY: the caller's promise is the same.
        unsafe { Self::drive(vm, |vm, runner| runner.with(|runtime| work(vm, runtime))) }
    }

    /// The tables must be as [`mote_config_t`] asks. `boot` is given the runtime's memory.
    pub(crate) unsafe fn new<R: Runner + 'static>(
        mut buffer: Carver,
        config: &mote_config_t,
        boot: impl FnOnce(&'static mut [u64], Options) -> Result<R>,
    ) -> Result<*mut mote_vm_t> {
        if !config.board.is_complete() {
            return Err(Failure::of(MOTE_ERR_ARGUMENT));
        }
        // SAFETY: the caller's promise is the same.
        let tables = unsafe { Tables::new(config.modules, config.module_count) }?;
        let (place, runner_place) = (buffer.place()?, buffer.place()?);
        let (pools, memory) = (Pools::new(config.pools, &mut buffer)?, buffer.rest());
        let fence = Fence(memory.as_ptr().addr()..memory.as_ptr_range().end.addr());
        let runner = runner_place.write(boot(memory, Options::default().stress(config.stress))?);
        let vm: &'static mote_vm_t = place.write(mote_vm_t {
            is_alive: AtomicBool::new(true),
            runner: RefCell::new(runner),
            board: config.board,
            user: config.user,
            fence,
            report: Report::new(),
            scope: OpenScope::default(),
            loaded: Loaded::default(),
            events: Events::new(),
            pools,
            tables,
        });
        vm.runner.borrow_mut().attach(vm);
        Ok(ptr::from_ref(vm).cast_mut())
    }
}

/// How much of `mote_create`'s buffer goes to the control block and the pools, or 0 if `config` is NULL. The rest
/// is the runtime's memory, as `mote run --memory` counts it. A buffer that is not aligned to 8
/// bytes loses up to 7 more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_overhead(config: *const mote_config_t) -> usize {
    // SAFETY: the contract.
    match unsafe { Fence::NONE.items(config, 1) } {
        Ok([config]) => bytes_for::<mote_vm_t>(1) + bytes_for::<Runtime>(1) + config.pools.bytes(),
        _ => 0,
    }
}

/// Makes a machine in a buffer, which is the machine's until `mote_destroy`. The buffer may have any
/// alignment, and need not be zeroed. MOTE_ERR_MEMORY means that it is too small, and
/// MOTE_ERR_ARGUMENT that the configuration lacks a function or a name, or passes a limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_create(
    buffer: *mut c_void,
    size: usize,
    config: *const mote_config_t,
    vm: *mut *mut mote_vm_t,
) -> mote_status_t {
    // SAFETY: the contract, and the buffer and the tables are given for the machine's life.
    let create = || unsafe {
        let (out, config) = (Fence::NONE.out(vm)?, Fence::NONE.check(config, 1)?.read());
        let boot = |memory, options| Ok(Vm::new(memory, options).map_err(|_| Error::OutOfMemory)?);
        out.set(mote_vm_t::new(Carver::new(buffer.cast(), size)?, &config, boot)?);
        Result::Ok(())
    };
    create().map_or_else(|failure| failure.status, |()| MOTE_OK)
}

/// Unloads every app and runs every finaliser. The buffer is then the caller's again. While it is
/// left as it is, any use of the machine is MOTE_ERR_STALE. A device's flash is not touched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_destroy(vm: *mut mote_vm_t) -> mote_status_t {
    let destroy = |vm: &'static mote_vm_t, runner: &mut (dyn Runner + 'static)| {
        let started = runner.manager().map(|it| Loaded::of(it.device.apps()));
        runner.with(|runtime| {
            started.as_ref().unwrap_or(&vm.loaded).all().for_each(|app| runtime.unload(app));
            let board = &mut Firmware(vm);
            while let Status::Ready | Status::Ended(..) = runtime.step(board, u32::MAX) {}
            vm.is_alive.store(false, Ordering::Relaxed);
            Ok(())
        })
    };
    // SAFETY: the contract.
    unsafe { mote_vm_t::drive(vm, destroy) }
}

/// The text of the latest failure of a function that was given the machine or one of its scopes, or
/// of an app that `mote_step` reported. It is never NULL, has at most 200 bytes, and changes at the
/// next failure. `mote_post` leaves it alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_error(vm: *const mote_vm_t) -> *const c_char {
    // SAFETY: the contract.
    unsafe { mote_vm_t::at(vm) }.map_or(c"there is no machine".as_ptr(), |vm| vm.report.text())
}

/// Bytes are those of the runtime's memory.
#[repr(C)]
pub struct mote_statistics_t {
    pub bytes_in_use: usize,
    pub peak_bytes: usize,
    pub processes: usize,
    pub collections: u32,
    pub longest_pause_micros: u32,
    pub reductions: u64,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_statistics(
    vm: *mut mote_vm_t,
    statistics: *mut mote_statistics_t,
) -> mote_status_t {
    let gather = |runtime: &Runtime| {
        let totals = runtime.statistics();
        mote_statistics_t {
            bytes_in_use: runtime.bytes_in_use(),
            peak_bytes: totals.peak_bytes as usize,
            processes: runtime.process_count(),
            collections: totals.collections,
            longest_pause_micros: totals.longest_pause_micros,
            reductions: totals.reductions,
        }
    };
    // SAFETY: the contract.
    unsafe {
        mote_vm_t::run(vm, |vm, runtime| vm.fence.out(statistics).map(|it| it.set(gather(runtime))))
    }
}
