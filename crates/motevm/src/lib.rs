//! What firmware links: [`verify`] a package, give a [`Vm`] one buffer, and [`Vm::step`] it.

#![no_std]
#![forbid(unsafe_code)]

pub use mote_isa::js::{Compiler, Request, Verified, Verifier, VerifyError, verify};
pub use mote_js::Profile;
use mote_js::{Loader, Process, Program};
pub use mote_kernel::{Board, Failure, Statistics, Status, Stream};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Collects, and moves every object, at every allocation. It is very slow, and is for tests.
    pub stress: bool,
    /// There is a choice only where both features are enabled.
    pub profile: Profile,
}

/// A package running in a buffer. Everything that the program has is in the buffer.
#[derive(Debug)]
pub struct Vm<'a> {
    memory: &'a mut [u64],
    program: Program<'a>,
    options: Options,
    statistics: Statistics,
    ended: Option<Status>,
    loader: Option<Loader<'a>>,
}

impl<'a> Vm<'a> {
    /// The memory need not be zeroed, and is touched only as it is used. At most 1 GiB of it is.
    /// After [`Failure::MissingPart`], [`Profile::admit`] names the part.
    pub fn new(
        memory: &'a mut [u64],
        package: Verified<'a>,
        options: Options,
    ) -> Result<Self, Failure> {
        let program = Program::new(&package, options.profile)?;
        Process::create(&program, memory)?;
        Ok(Vm {
            memory,
            program,
            options,
            statistics: Statistics::default(),
            ended: None,
            loader: None,
        })
    }

    /// Makes `eval` and `Function` work, where they would throw an `EvalError`. What they compile is
    /// verified and kept in the buffer. A second call does nothing.
    pub fn set_compiler(&mut self, compiler: &'a mut dyn Compiler) {
        self.loader.get_or_insert(Loader::new(compiler));
    }

    /// Runs the program until it has spent `reductions`, has nothing to do, or ends. A call or a jump
    /// costs one reduction. Once the program has ended, this only says again how.
    pub fn step(&mut self, board: &mut dyn Board, reductions: u32) -> Status {
        if let Some(status) = self.ended {
            return status;
        }
        let (program, statistics) = (&self.program, &mut self.statistics);
        let mut process = Process { program, board, statistics, stress: self.options.stress };
        let status = match &mut self.loader {
            Some(loader) => loader.resume(&mut process, self.memory, reductions),
            None => process.resume(self.memory, reductions),
        };
        self.ended = matches!(status, Status::Finished | Status::Failed(_)).then_some(status);
        status
    }

    pub fn statistics(&self) -> Statistics {
        self.statistics
    }
}
