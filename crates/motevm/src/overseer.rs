//! How a [`Device`](crate::device::Device) follows what its apps do within a slice.

// Applets run on the card, and not in their processes' turns.
#![cfg_attr(not(any(feature = "js", feature = "beam")), allow(dead_code))]

use mote_io::Hardware;
use mote_kernel::{App, Board, Resource, Stream};

pub(crate) trait Overseer {
    /// Whether the app's processes must pass their turns for now.
    fn holds(&self, app: App) -> bool;

    fn write(&mut self, app: App, stream: Stream, text: &str);

    fn spend(&mut self, app: App, micros: u32);
}

/// The board as one app's turn sees it. Events are taken between turns, so it has none.
pub(crate) struct Tap<'t, 'a, B> {
    pub board: &'t mut B,
    pub overseer: &'t mut Option<&'a mut dyn Overseer>,
    pub app: App,
}

impl<B: Board> Board for Tap<'_, '_, B> {
    fn write(&mut self, stream: Stream, text: &str) {
        if let Some(overseer) = self.overseer {
            overseer.write(self.app, stream, text);
        }
        self.board.write(stream, text);
    }

    fn micros(&mut self) -> u64 {
        self.board.micros()
    }

    fn unix_millis(&mut self) -> i64 {
        self.board.unix_millis()
    }

    fn entropy(&mut self) -> u32 {
        self.board.entropy()
    }

    fn secret_bits(&mut self) -> Option<u32> {
        self.board.secret_bits()
    }

    fn hardware(&mut self) -> Option<&mut dyn Hardware> {
        self.board.hardware()
    }

    fn release(&mut self, resource: Resource) {
        self.board.release(resource);
    }
}
