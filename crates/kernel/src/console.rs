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

/// A process that is writing a line may lose a turn or two to a collection, but never so many.
const MOST_SILENT_TURNS: u32 = 8;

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
        self.state.silent_turns = 0;
        Ok(())
    }

    /// Takes the console from a process that is not going on with its line. An engine calls this as each
    /// turn ends, if its library is not trusted and it [sets](Self::set_console) the console at each write.
    #[inline]
    pub fn reclaim_console(&mut self, process: Index, is_waiting: bool) {
        if self.console(process) == Console::Held {
            self.state.silent_turns += 1;
            if is_waiting || self.state.silent_turns > MOST_SILENT_TURNS {
                self.state.writer = Pid(0);
            }
        }
    }
}
