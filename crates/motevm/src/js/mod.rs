//! The JavaScript engine, and what firmware can add to it or ask of it.

mod calls;
mod convert;
mod extensions;
mod natives;

use mote_heap::StackVisitor;
use mote_isa::verify::{Verified, VerifyError};
use mote_js::{NativeNames, Process, Turn as Outcome};
use mote_kernel::{App, Board, Index, Kernel, Result};

pub use self::calls::{Call, Deferred};
pub use self::convert::{Argument, Arguments, FromValue, IntoValue, Lent};
pub(crate) use self::extensions::Extensions;
pub use self::natives::{Module, Native, NativeFn, Natives};
use crate::Options;
use crate::data::find_receiver;
use crate::engines::{Engine, Turn};
use crate::overseer::Tap;

pub(crate) use mote_js::Program;

impl<'a> Engine<'a> for Program<'a> {
    const STACK_VISITOR: StackVisitor = Process::STACK_VISITOR;

    fn admit<B>(
        package: &Verified<'a>,
        options: Options,
        extensions: &Extensions<B>,
    ) -> core::result::Result<(), VerifyError<'a>> {
        options.profile.admit(package)?;
        let mut modules = package.manifest().natives.iter();
        let missing = modules.find(|name| extensions.natives.find_module(name).is_none());
        missing.map_or(Ok(()), |name| Err(VerifyError::MissingNative(name)))
    }

    fn open<B>(
        package: &Verified<'a>,
        options: Options,
        extensions: &Extensions<'a, B>,
    ) -> Option<Self> {
        let mut program = Program::new(package, options.profile)?;
        program.lender = extensions.lender;
        program.has_native_globals = extensions.has_native_globals;
        #[cfg(feature = "fast")]
        if !options.shun_fast_loop {
            program.fast_loop = Some(mote_js_fast::fast_loop());
        }
        Some(program)
    }

    fn start(&self, kernel: &mut Kernel, app: App) -> Result<Index> {
        Process::start(self, kernel, app)
    }

    /// Inlined, its locals would be on the native stack under Erlang too.
    #[cfg_attr(feature = "beam", inline(never))]
    fn run<B: Board>(&self, turn: Turn<B>) -> Result<()> {
        let (program, Turn { kernel, board, overseer, extensions, packages, app, index }) =
            (self, turn);
        let outcome = loop {
            let tap = &mut Tap { board, overseer, app };
            let process = &mut Process { program, kernel, board: tap, index };
            match (process.run(), &mut extensions.loader) {
                (Outcome::NeedsCompiler, Some(loader)) => loader.serve(process),
                (Outcome::NeedsCompiler, None) => process.decline(),
                (Outcome::NeedsNatives, _) => {
                    extensions.natives.serve(program, kernel, index, board)
                }
                (Outcome::NeedsReceiver, _) => {
                    process.send_data(&|own, name| find_receiver(packages, own, name))
                }
                (outcome, _) => break outcome,
            }
        };
        extensions.natives.sweep(program, kernel, index, board);
        match outcome {
            Outcome::Wait(due) => kernel.wait(index, due),
            _ => kernel.preempt(index),
        }
    }
}
