//! Loading packages, and running them.

use core::cell::Cell;
use core::ffi::c_void;

use motevm::{App, LoadError, Pid, Status, VerifyError};

use crate::board::Firmware;
use crate::machine::mote_vm_t;
use crate::runner::{Runner, Runtime};
use crate::status::*;

/// A bit for each app that C has been given, and that is still loaded.
#[derive(Default)]
pub(crate) struct Loaded(Cell<u32>);

impl Loaded {
    pub fn of(apps: impl Iterator<Item = App>) -> Loaded {
        Loaded(Cell::new(apps.fold(0, |bits, app| bits | 1 << app.0)))
    }

    pub fn all(&self) -> impl Iterator<Item = App> {
        (0..App::MOST as u8).filter(|app| self.0.get() & 1 << app != 0).map(App)
    }

    pub fn check(&self, app: App) -> Result<App> {
        self.all()
            .find(|&it| it == app)
            .ok_or(Failure::new(MOTE_ERR_STALE, "the app is not loaded"))
    }

    pub fn add(&self, app: App) {
        self.0.update(|bits| bits | 1 << app.0);
    }

    pub fn keep_only(&self, apps: impl Iterator<Item = App>) {
        self.0.update(|bits| bits & Loaded::of(apps).0.get());
    }

    fn remove(&self, app: App) {
        self.0.update(|bits| bits & !(1 << app.0));
    }
}

fn plain(runner: &mut dyn Runner) -> Result<&mut Runtime<'static>> {
    runner.plain().ok_or(Failure::new(MOTE_ERR_TYPE, "a device's apps are installed, not loaded"))
}

fn explain(report: &Report, error: LoadError) -> Failure {
    const REFUSED: &str = "the package was refused: ";
    match error {
        LoadError::Refused(
            error @ (VerifyError::MissingPart(name) | VerifyError::MissingNative(name)),
        ) => report.explain(MOTE_ERR_REFUSED, &[REFUSED, error.reason(), ": ", name]),
        LoadError::Refused(error) => report.explain(MOTE_ERR_REFUSED, &[REFUSED, error.reason()]),
        LoadError::TooManyApps => Failure::new(MOTE_ERR_FULL, "there are too many apps"),
        _ => Failure::of(MOTE_ERR_MEMORY),
    }
}

/// Verifies a package and starts it, to run at the next step. It runs where it lies, so it must stay
/// as it is until it is unloaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_load(
    vm: *mut mote_vm_t,
    package: *const c_void,
    size: usize,
    app: *mut App,
) -> mote_status_t {
    // SAFETY: the contract, and the runtime forgets a package when it is unloaded.
    unsafe {
        mote_vm_t::drive(vm, |vm, runner| {
            let runtime = plain(runner)?;
            let (out, package) = (vm.fence.out(app)?, vm.fence.items(package.cast(), size)?);
            let app = runtime.load(package).map_err(|error| explain(&vm.report, error))?;
            vm.loaded.add(app);
            out.set(app);
            Ok(())
        })
    }
}

/// Kills an app's processes, and forgets its package. Their finalisers run in the next steps. An app
/// that has ended stays loaded until this is called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_unload(vm: *mut mote_vm_t, app: App) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        mote_vm_t::drive(vm, |vm, runner| {
            plain(runner)?.unload(vm.loaded.check(app)?);
            vm.loaded.remove(app);
            Ok(())
        })
    }
}

/// Keeps an app's first process from ending for lack of work, so that it can be called later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_keep_alive(vm: *mut mote_vm_t, app: App) -> mote_status_t {
    // SAFETY: the contract.
    unsafe { mote_vm_t::run(vm, |vm, runtime| Ok(runtime.keep_alive(vm.loaded.check(app)?)?)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_first_process(
    vm: *mut mote_vm_t,
    app: App,
    process: *mut Pid,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        mote_vm_t::run(vm, |vm, runtime| {
            vm.fence.out(process)?.set(runtime.first_process(vm.loaded.check(app)?)?);
            Ok(())
        })
    }
}

#[repr(u32)]
pub enum mote_state_t {
    /// The reductions ran out, and there is more to do.
    MOTE_READY,
    /// Nothing can run until the board's `micros` reaches `until`, or an event comes.
    MOTE_SLEEPING,
    /// Nothing can run until an event comes, or the firmware calls in.
    MOTE_WAITING,
    /// The first process of `app` has ended. This is said once, and its other processes go on.
    MOTE_FINISHED,
    /// The same, but it failed, and `mote_error` says why.
    MOTE_FAILED,
}

#[repr(C)]
pub struct mote_step_t {
    pub state: mote_state_t,
    pub app: App,
    pub until: u64,
}

/// Runs processes in turn until they have spent `reductions`, none has anything to do, or an app's
/// first process ends. A call or a jump costs one reduction. A device then does a piece of its own
/// work. It deals with endings itself, and so never gives MOTE_FINISHED or MOTE_FAILED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_step(
    vm: *mut mote_vm_t,
    reductions: u32,
    step: *mut mote_step_t,
) -> mote_status_t {
    use mote_state_t::*;
    // SAFETY: the contract.
    unsafe {
        mote_vm_t::drive(vm, |vm, runner| {
            let out = vm.fence.out(step)?;
            let (state, app, until) = match runner.step(&mut Firmware(vm), reductions) {
                Status::Ready => (MOTE_READY, App(0), 0),
                Status::Sleeping { until } => (MOTE_SLEEPING, App(0), until),
                Status::Waiting => (MOTE_WAITING, App(0), 0),
                Status::Ended(app, Ok(())) => (MOTE_FINISHED, app, 0),
                Status::Ended(app, Err(_)) => {
                    runner.lend(&mut |runtime| vm.report.write(&[runtime.error()]));
                    (MOTE_FAILED, app, 0)
                }
            };
            out.set(mote_step_t { state, app, until });
            Ok(())
        })
    }
}
