//! The kernel and the engines, put together.

use mote_heap::Policy;
use mote_isa::verify::Sealed;
use mote_kernel::{App, Board, Failure, Index, Kernel, Next, Reason, Statistics, Status};

use crate::engines::{Extensions, Packages, Program, STACK_VISITORS, Turn};
use crate::overseer::Overseer;

#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Collects, and moves every object, at every allocation. It is very slow, and is for tests.
    pub stress: bool,
    /// Runs as firmware without the feature `fast` does. It is for tests.
    pub shun_fast_loop: bool,
    /// There is a choice only where both features are enabled.
    #[cfg(feature = "js")]
    pub profile: crate::Profile,
    /// Whether the firmware answers [`Vm::data_request`]. If not, `mote:store` throws.
    pub store: bool,
    /// Whether an Erlang app prints what its `start/0` returns.
    pub print_result: bool,
    /// Whether the machine is that of a device with a card, without which applets cannot run.
    #[cfg(feature = "card")]
    pub(crate) has_card: bool,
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

    pub fn print_result(self, print_result: bool) -> Self {
        Options { print_result, ..self }
    }

    #[cfg(feature = "js")]
    pub fn profile(self, profile: crate::Profile) -> Self {
        Options { profile, ..self }
    }

    /// Whether JavaScript apps get the full profile.
    pub(crate) fn is_full(self) -> bool {
        core::cfg_select! {
            feature = "js" => self.profile.is_full(),
            _ => false,
        }
    }
}

/// Apps running in a buffer, on a board of type `B`. Everything that they have is in the buffer.
pub struct Vm<'a, B> {
    pub(crate) kernel: Kernel<'a>,
    pub(crate) library: Library<'a>,
    pub(crate) extensions: Extensions<'a, B>,
    /// Whose ending [`Vm::error`] describes, if not the last call's.
    pub(crate) failed: Option<App>,
    pub(crate) overseer: Option<&'a mut dyn Overseer>,
}

/// The packages that processes run.
pub(crate) struct Library<'a> {
    pub options: Options,
    pub packages: Packages<'a>,
    /// That of the app which ran last.
    pub current: Option<(App, Program<'a>)>,
}

impl<'a> Library<'a> {
    /// Makes an app's program the current one. There is none while a device is moving its package.
    #[inline]
    pub fn select<B>(&mut self, app: App, extensions: &Extensions<'a, B>) -> Option<&Program<'a>> {
        if self.current.as_ref().is_none_or(|(current, _)| *current != app) {
            self.open(app, extensions);
        }
        self.current.as_ref().map(|(_, program)| program)
    }

    #[inline(never)]
    fn open<B>(&mut self, app: App, extensions: &Extensions<'a, B>) {
        let package =
            self.packages.get(usize::from(app.0)).and_then(|it| it.and_then(Sealed::open));
        let program = package.and_then(|it| Program::open(&it, self.options, extensions));
        self.current = program.map(|it| (app, it));
    }
}

impl<'a, B: Board> Vm<'a, B> {
    /// The memory need not be zeroed, and is touched only as it is used. At most 1 GiB of it is.
    #[inline(never)] // Or its temporary copy would stay on the caller's stack.
    pub fn new(memory: &'a mut [u64], options: Options) -> core::result::Result<Self, Failure> {
        let policy = if options.stress { Policy::Stress } else { Policy::Normal };
        let kernel = Kernel::new(memory, policy, STACK_VISITORS);
        let library = Library { options, packages: [None; App::MOST], current: None };
        let mut kernel = kernel.ok_or(Failure::OutOfMemory)?;
        kernel.has_store = options.store;
        Ok(Vm { kernel, library, extensions: Extensions::NONE, failed: None, overseer: None })
    }

    /// The same machine for a shorter while. Only what is in the buffer outlasts that.
    pub(crate) fn reborrow(&mut self) -> Vm<'_, B> {
        Vm {
            kernel: self.kernel.reborrow(),
            library: Library { current: None, ..self.library },
            extensions: self.extensions.reborrow(),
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
                Ok(Next::Finalize(foreign)) => self.extensions.finalize(board, foreign),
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
        let has_program = self.library.select(app, &self.extensions).is_some();
        let (true, Library { current: Some((_, program)), packages, .. }) =
            (has_program, &self.library)
        else {
            _ = kernel.end(index, Reason::FAULT).and(kernel.requeue(index));
            return;
        };
        let start = self.overseer.is_some().then(|| board.micros());
        let (overseer, extensions) = (&mut self.overseer, &mut self.extensions);
        _ = program.run(Turn { kernel, board, overseer, extensions, packages, app, index });
        if let Some((start, overseer)) = start.zip(self.overseer.as_mut()) {
            overseer.spend(app, board.micros().wrapping_sub(start) as u32);
        }
    }

    /// The text of the latest failure: of a call that threw, or of an app's first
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
