//! The kernel and the engine, put together.

use mote_heap::Policy;
use mote_isa::js::{Compiler, Sealed};
use mote_js::{Lender, Loader, NativeNames, Process, Profile, Program, Scope, Turn};
use mote_kernel::{App, Board, Failure, Index, Kernel, Next, NoBoard, Pid, Reason};
use mote_kernel::{Statistics, Status};

use crate::data::find_receiver;
use crate::natives::Bound;
use crate::overseer::{Overseer, Tap};
use crate::{Error, Natives, Result};

#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Collects, and moves every object, at every allocation. It is very slow, and is for tests.
    pub stress: bool,
    /// Runs as firmware without the feature `fast` does. It is for tests.
    pub shun_fast_loop: bool,
    /// There is a choice only where both features are enabled.
    pub profile: Profile,
    /// Whether the firmware answers [`Vm::data_request`]. If not, `mote:store` throws.
    pub store: bool,
}

impl Options {
    pub fn store(self, store: bool) -> Self {
        Options { store, ..self }
    }

    pub fn stress(self, stress: bool) -> Self {
        Options { stress, ..self }
    }

    pub fn shun_fast_loop(self, shun_fast_loop: bool) -> Self {
        Options { shun_fast_loop, ..self }
    }

    pub fn profile(self, profile: Profile) -> Self {
        Options { profile, ..self }
    }
}

/// Apps running in a buffer, on a board of type `B`. Everything that they have is in the buffer.
pub struct Vm<'a, B> {
    pub(crate) kernel: Kernel<'a>,
    pub(crate) library: Library<'a>,
    pub(crate) natives: Bound<'a, B>,
    loader: Option<Loader<'a>>,
    /// Whose ending [`Vm::error`] describes, if not the last call's.
    pub(crate) failed: Option<App>,
    overseer: Option<&'a mut dyn Overseer>,
}

/// All that processes read from outside the buffer.
pub(crate) struct Library<'a> {
    pub profile: Profile,
    pub packages: [Option<Sealed<'a>>; App::MOST],
    lender: Option<&'a dyn Lender>,
    has_native_globals: bool,
    shun_fast_loop: bool,
    /// That of the app which ran last.
    pub current: Option<(App, Program<'a>)>,
}

impl<'a> Library<'a> {
    pub fn program(&mut self, app: App) -> Option<&Program<'a>> {
        if self.current.as_ref().is_none_or(|(current, _)| *current != app) {
            self.open(app);
        }
        self.current.as_ref().map(|(_, program)| program)
    }

    #[inline(never)]
    fn open(&mut self, app: App) {
        let package =
            self.packages.get(usize::from(app.0)).and_then(|it| it.and_then(Sealed::open));
        self.current = package.and_then(|it| Program::new(&it, self.profile)).map(|it| (app, it));
        if let Some((_, program)) = &mut self.current {
            (program.lender, program.has_native_globals) = (self.lender, self.has_native_globals);
            program.shuns_fast_loop = self.shun_fast_loop;
        }
    }
}

impl<'a, B: Board> Vm<'a, B> {
    /// The memory need not be zeroed, and is touched only as it is used. At most 1 GiB of it is.
    #[inline(never)] // Or its temporary copy would stay on the caller's stack.
    pub fn new(memory: &'a mut [u64], options: Options) -> core::result::Result<Self, Failure> {
        let policy = if options.stress { Policy::Stress } else { Policy::Normal };
        let kernel = Kernel::new(memory, policy, &[Process::STACK_VISITOR]);
        let library = Library {
            profile: options.profile,
            packages: [None; App::MOST],
            lender: None,
            has_native_globals: false,
            shun_fast_loop: options.shun_fast_loop,
            current: None,
        };
        let mut kernel = kernel.ok_or(Failure::OutOfMemory)?;
        kernel.has_store = options.store;
        Ok(Vm { kernel, library, natives: Bound::NONE, loader: None, failed: None, overseer: None })
    }

    /// The same machine for a shorter while. Only what is in the buffer outlasts that.
    pub(crate) fn reborrow(&mut self) -> Vm<'_, B> {
        Vm {
            kernel: self.kernel.reborrow(),
            library: Library { current: None, ..self.library },
            natives: self.natives,
            loader: None,
            failed: self.failed,
            overseer: None,
        }
    }

    /// Lends packages that lie in flash which may be written later. `places` has where each is now.
    pub(crate) fn lend<'s, T>(
        &'s mut self,
        places: &[Option<&'s [u8]>; App::MOST],
        overseer: &'s mut dyn Overseer,
        work: impl FnOnce(&mut Vm<B>) -> T,
    ) -> T {
        let mut vm = self.reborrow();
        vm.overseer = Some(overseer);
        for (package, &place) in vm.library.packages.iter_mut().zip(places) {
            *package = package.and_then(|it| it.at(place?)).or(*package);
        }
        let outcome = work(&mut vm);
        (self.failed, self.kernel.statistics) = (vm.failed, vm.kernel.statistics);
        outcome
    }

    /// Makes `eval` and `Function` work, where they would throw an `EvalError`. What they compile is
    /// verified and kept in the buffer.
    pub fn set_compiler(&mut self, compiler: &'a mut dyn Compiler) {
        self.loader = Some(Loader::new(compiler));
    }

    /// Gives the native modules, which packages may then import. A second call does nothing.
    pub fn set_natives(&mut self, natives: &'a dyn Natives<B>) {
        self.natives = Bound::new(self.natives.natives().unwrap_or(natives));
        self.library.has_native_globals = self.natives.find_module("").is_some();
        self.library.current = None;
    }

    /// Gives the text and bytes that [`Scope::lent`] finds by key. A second call does nothing.
    pub fn set_loans(&mut self, lender: &'a dyn Lender) {
        self.library.lender.get_or_insert(lender);
        self.library.current = None;
    }

    /// Runs processes in turn until they have spent about `reductions`, none has anything to do, or an app's
    /// first process ends. A call or a jump costs one reduction.
    pub fn step(&mut self, board: &mut B, reductions: u32) -> Status {
        let status = self.run(board, reductions, &mut |_| false);
        if let Status::Ended(app, Err(_)) = status {
            self.failed = Some(app);
        }
        status
    }

    /// As [`Self::step`], but it also stops after a turn if `is_done` says so.
    #[inline(never)]
    pub(crate) fn run(
        &mut self,
        board: &mut B,
        reductions: u32,
        is_done: &mut dyn FnMut(&mut Self) -> bool,
    ) -> Status {
        let mut left = reductions.max(1);
        loop {
            self.kernel.begin_turn(left);
            match self.kernel.next(board) {
                Ok(Next::Report(status)) => return status,
                Ok(Next::Run(process)) => self.take_turn(board, process),
                Ok(Next::Finalize(foreign)) => self.natives.finalize(board, foreign),
                Ok(Next::Done) | Err(_) => {}
            }
            left = left.saturating_sub(self.kernel.end_turn());
            if left < Kernel::LEAST_TURN || self.kernel.has_requests() || is_done(self) {
                return Status::Ready;
            }
        }
    }

    fn take_turn(&mut self, board: &mut B, index: Index) {
        let kernel = &mut self.kernel;
        let Ok(app) = kernel.app(index) else { return };
        if self.overseer.as_ref().is_some_and(|it| it.holds(app)) {
            kernel.charge(Kernel::LEAST_TURN as usize * Kernel::STEPS_PER_REDUCTION);
            _ = kernel.requeue(index);
            return;
        }
        let has_program = self.library.program(app).is_some();
        let (true, Library { current: Some((_, program)), packages, .. }) =
            (has_program, &self.library)
        else {
            _ = kernel.end(index, Reason::FAULT).and(kernel.requeue(index));
            return;
        };
        let start = self.overseer.is_some().then(|| board.micros());
        let turn = loop {
            let tap = &mut Tap { board, overseer: &mut self.overseer, app };
            let process = &mut Process { program, kernel, board: tap, index };
            match (process.run(), &mut self.loader) {
                (Turn::NeedsCompiler, Some(loader)) => loader.serve(process),
                (Turn::NeedsCompiler, None) => process.decline(),
                (Turn::NeedsNatives, _) => self.natives.serve(program, kernel, index, board),
                (Turn::NeedsReceiver, _) => {
                    process.send_data(&|own, name| find_receiver(packages, own, name))
                }
                (turn, _) => break turn,
            }
        };
        self.natives.sweep(program, kernel, index, board);
        _ = match turn {
            Turn::Wait(due) => kernel.wait(index, due),
            _ => kernel.preempt(index),
        };
        if let Some((start, overseer)) = start.zip(self.overseer.as_mut()) {
            overseer.spend(app, board.micros().wrapping_sub(start) as u32);
        }
    }

    /// An app's first process, while that is alive.
    pub fn first_process(&mut self, app: App) -> Result<Pid> {
        let first = self.kernel.first_process(app).ok_or(Error::Ended)?;
        self.kernel.pid(first).map_err(|_| Error::Ended)
    }

    /// Visits a process between its turns. It is [`Error::Busy`] while a device is moving the package.
    pub fn enter<T>(
        &mut self,
        process: Pid,
        visit: impl FnOnce(&mut Scope) -> Result<T>,
    ) -> Result<T> {
        let (kernel, board) = (&mut self.kernel, &mut NoBoard);
        let index = kernel.find(process).ok_or(Error::Ended)?;
        let app = kernel.app(index).map_err(|_| Error::Ended)?;
        let is_loaded = self.library.packages.get(usize::from(app.0)).is_some_and(Option::is_some);
        let program = self.library.program(app);
        let program = program.ok_or(if is_loaded { Error::Busy } else { Error::Ended })?;
        let process = &mut Process { program, kernel, board, index };
        visit(&mut Scope::new(process, &self.natives))
    }

    /// The text of the latest failure: of a [call](Self::call) that threw, or of an app's first
    /// process. It is at most 200 bytes, such as "TypeError: x is not a function".
    pub fn error(&mut self) -> &str {
        match self.failed {
            Some(app) => self.kernel.ending(app).map_or("", Reason::text),
            None => self.kernel.last_error(),
        }
    }

    pub fn statistics(&self) -> Statistics {
        self.kernel.statistics
    }

    pub fn process_count(&self) -> usize {
        self.kernel.process_count()
    }

    /// How much of the buffer is not free.
    pub fn bytes_in_use(&self) -> usize {
        self.kernel.bytes_in_use()
    }

    /// What counts against an app's quota.
    pub fn bytes_used_by(&mut self, app: App) -> usize {
        self.kernel.bytes_used_by(app)
    }
}
