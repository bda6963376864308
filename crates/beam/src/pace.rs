//! Lets an instruction pause in the middle of long work.
//!
//! It stops with [`Stop::Paused`], and later runs again from its start, with a task that says how far
//! it got. No signal is taken meanwhile, so it finds all else as it was, unless that has moved.

use core::ops::Range;

use mote_heap::{Address, Header, Layout, Word};
use mote_isa::beam::term::{BOXED, NIL, TUPLE};

use crate::machine::Machine;
use crate::stop::{Result, SYSTEM_LIMIT, Stop};
use crate::terms::Terms;

/// The most words that are copied or filled between two looks at the fuel.
pub const PIECE: usize = 256;

/// Is given the address of a tuple's first element, and those to write.
type WriteElements<'w> = &'w dyn Fn(&mut Terms, Address, Range<usize>) -> Result<()>;

#[derive(Clone, Copy, Debug)]
pub struct Task {
    /// What is being made, or gone through.
    pub object: Word,
    /// A count, or a mark.
    pub progress: Word,
}

impl Machine<'_> {
    /// Pays for a piece of work that has more to follow, and pauses if that used the last of the fuel.
    pub fn pace(&mut self, steps: usize, object: Word, progress: Word) -> Result<()> {
        self.charge(steps);
        if self.fuel > 0 { Ok(()) } else { Err(self.pause(object, progress)) }
    }

    pub fn pause(&mut self, object: Word, progress: Word) -> Stop {
        self.task = Some(Task { object, progress });
        Stop::Paused
    }

    /// Makes a tuple of any size.
    pub fn new_tuple_paced(&mut self, size: usize, write: WriteElements) -> Result {
        if size > Terms::MOST_ELEMENTS {
            return Err(SYSTEM_LIMIT);
        }
        let (at, mut done) = match self.task {
            Some(task) => (task.object.address(), task.progress.to_count()),
            None => (self.terms.heap.reserve(1 + size)?.0, if size > PIECE { 0 } else { size }),
        };
        // A long one is first cleared as plain data, since the collector must not read what was there.
        loop {
            let is_clearing = done < size;
            let layout = if is_clearing { Layout::Limbs } else { Layout::Tuple };
            self.terms.heap.set(at, Header::new(layout, size).0)?;
            let start = if is_clearing { done } else { done - size };
            let piece = start..size.min(start + PIECE);
            done += piece.len();
            match is_clearing {
                true => self.terms.heap.fill(at + 1 + start, piece.len(), NIL)?,
                false => write(&mut self.terms, at + 1, piece)?,
            }
            if done == 2 * size {
                return Ok(Word::pointer(TUPLE, at));
            }
            self.pace(PIECE / 2, Word::pointer(BOXED, at), Word::count(done))?;
        }
    }
}
