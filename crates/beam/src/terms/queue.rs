//! A process's roots, and the queue of messages that hangs from them.

use mote_heap::{Address, Block, Word};
use mote_isa::beam::term::NIL;

use super::Terms;
use crate::marks::RECEIVED;
use crate::stop::{OrStop, Result};

/// The words at the start of a block's heap.
#[derive(Clone, Copy, Debug)]
pub enum Root {
    /// The list of messages that have been taken from the mailbox and not yet received.
    Queue,
    /// Its last pair.
    QueueEnd,
    /// The pair before the message that the running receive is to look at next, if there is one.
    Passed,
    /// When that receive times out, once it has begun to wait.
    Deadline,
    /// A reference, and the last pair of the queue when that was made.
    Mark,
    Dictionary,
    /// Whatever else the library keeps for the process.
    State,
}

impl Root {
    pub const COUNT: usize = Root::State as usize + 1;

    #[inline(always)]
    fn address(self) -> Address {
        Block::ROOTS + self as usize
    }
}

/// Where the pair after `previous` is kept. After `[]` comes the first.
#[inline(always)]
fn link_after(previous: Word) -> Address {
    if previous == NIL { Root::Queue.address() } else { previous.address() + 1 }
}

impl Terms<'_> {
    #[inline(always)]
    pub fn root(&self, root: Root) -> Word {
        self.heap.ram().get(root.address().index()).copied().unwrap_or(NIL)
    }

    #[inline(always)]
    pub fn set_root(&mut self, root: Root, word: Word) -> Result<()> {
        Ok(self.heap.set(root.address(), word)?)
    }

    #[inline]
    pub fn enqueue(&mut self, message: Word) -> Result<()> {
        let pair = self.cons(message, NIL)?;
        self.heap.set(link_after(self.root(Root::QueueEnd)), pair)?;
        self.set_root(Root::QueueEnd, pair)
    }

    /// The pair that the running receive has come to, or `[]`.
    #[inline(always)]
    fn current_pair(&self) -> Word {
        self.heap.ram().get(link_after(self.root(Root::Passed)).index()).copied().unwrap_or(NIL)
    }

    /// The message that the running receive has come to, unless it has seen them all.
    #[inline(always)]
    pub fn current_message(&self) -> Option<Word> {
        self.pair(self.current_pair()).map(|[message, _]| message)
    }

    pub fn pass_message(&mut self) -> Result<()> {
        self.set_root(Root::Passed, self.current_pair())
    }

    #[inline]
    pub fn accept_message(&mut self) -> Result<()> {
        let (previous, pair) = (self.root(Root::Passed), self.current_pair());
        let [_, next] = self.pair(pair).or_fault()?;
        self.heap.set(link_after(previous), next)?;
        if next == NIL {
            self.set_root(Root::QueueEnd, previous)?;
        }
        // A mark may still be at the pair.
        self.heap.write(pair.address(), &[RECEIVED, NIL])?;
        self.end_receive()
    }

    #[inline(always)]
    pub fn end_receive(&mut self) -> Result<()> {
        self.set_root(Root::Passed, NIL)?;
        self.set_root(Root::Deadline, NIL)
    }

    /// Has the next receive skip the messages that came before a reference was made.
    pub fn use_mark(&mut self, reference: Word) -> Result<()> {
        match self.pair(self.root(Root::Mark)).filter(|&[bound, _]| bound == reference) {
            Some([_, pair]) if self.pair(pair).is_some_and(|[head, _]| head != RECEIVED) => {
                self.set_root(Root::Passed, pair)
            }
            _ => Ok(()),
        }
    }
}
