//! Whose text the board is in the middle of, so that preemption does not mix two lines.

use crate::{Index, Kernel, Pid, Result};

/// The console, as one process sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Console {
    Free,
    /// It has written part of a line, and will write the rest before it does anything else.
    Held,
    /// Another process holds it.
    Busy,
}

/// How many turns in a row may end in the middle of a line. Tens of kilobytes fit in so many.
const MOST_HELD_TURNS: u32 = 256;

impl Kernel<'_> {
    #[inline]
    pub fn console(&mut self, process: Index) -> Console {
        match Some(self.state.writer).filter(|&it| it != Pid(0)).and_then(|it| self.find(it)) {
            None => Console::Free,
            Some(writer) if writer == process => Console::Held,
            Some(_) => Console::Busy,
        }
    }

    /// For a process that has taken the console or given it up.
    pub fn set_console(&mut self, process: Index, console: Console) -> Result<()> {
        self.state.writer = if console == Console::Held { self.pid(process)? } else { Pid(0) };
        Ok(())
    }

    /// As a turn ends, takes the console from a process that would keep others from ever writing.
    pub(crate) fn reclaim_console(&mut self, process: Index, is_waiting: bool) {
        match self.console(process) {
            Console::Busy => {}
            Console::Held if !is_waiting && self.state.held_turns < MOST_HELD_TURNS => {
                self.state.held_turns += 1;
            }
            _ => (self.state.writer, self.state.held_turns) = (Pid(0), 0),
        }
    }
}
