//! The Erlang engine.

pub(crate) use mote_beam::Program;
use mote_beam::{Process, Turn as Outcome};
use mote_heap::StackVisitor;
use mote_isa::verify::Verified;
use mote_kernel::{App, Board, Index, Kernel, Result};

use crate::Options;
use crate::data::find_receiver;
use crate::engines::{Engine, Extensions, Turn};
use crate::overseer::Tap;

impl<'a> Engine<'a> for Program<'a> {
    const STACK_VISITOR: StackVisitor = Process::STACK_VISITOR;

    fn open<B>(package: &Verified<'a>, options: Options, _: &Extensions<'a, B>) -> Option<Self> {
        let mut program = Program::new(*package.unit().beam()?, package.manifest());
        program.prints_result = options.print_result;
        Some(program)
    }

    fn start(&self, kernel: &mut Kernel, app: App) -> Result<Index> {
        Process::start(self, kernel, app)
    }

    /// Inlined, its x registers would be on the native stack under the other engines too.
    #[inline(never)]
    fn run<B: Board>(&self, turn: Turn<B>) -> Result<()> {
        let Turn { kernel, board, overseer, packages, app, index, .. } = turn;
        let (tap, find) =
            (&mut Tap { board, overseer, app }, |own, name: &_| find_receiver(packages, own, name));
        let mut process = Process::new(self, kernel, tap, index);
        process.find_receiver = &find;
        match process.run() {
            Outcome::Wait(due) => kernel.wait(index, due),
            Outcome::Over => kernel.preempt(index),
        }
    }
}
