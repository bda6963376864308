//! A card app, as the kernel sees it: one process that is only a mailbox.
//!
//! Applets write flash as they run, and call each other across apps. So they all run on the one card
//! that a [`Device`](crate::device::Device) has, which takes their commands from those mailboxes.

use core::marker::PhantomData;

use mote_heap::{StackVisitor, Word};
use mote_isa::verify::{Verified, VerifyError};
use mote_kernel::{App, Board, Index, Kernel, Priority, Result};

use crate::Options;
use crate::engines::{Engine, Extensions, Turn};

pub(crate) struct Program<'a>(PhantomData<&'a ()>);

impl<'a> Engine<'a> for Program<'a> {
    const STACK_VISITOR: StackVisitor = |_, _| {};

    fn admit<B>(
        _: &Verified<'a>,
        options: Options,
        _: &Extensions<B>,
    ) -> core::result::Result<(), VerifyError<'a>> {
        options.has_card.then_some(()).ok_or(VerifyError::MissingEngine(mote_package::Engine::Card))
    }

    fn open<B>(_: &Verified<'a>, _: Options, _: &Extensions<'a, B>) -> Option<Self> {
        Some(Program(PhantomData))
    }

    fn start(&self, kernel: &mut Kernel, app: App) -> Result<Index> {
        kernel.spawn(app, u32::MAX, Priority::Normal, 0, Word::ZERO)
    }

    fn run<B: Board>(&self, turn: Turn<B>) -> Result<()> {
        turn.kernel.wait(turn.index, None)
    }
}
