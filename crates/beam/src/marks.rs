//! Words that are no term, and that the engine leaves on a stack, in a task or in the message queue.

use mote_heap::Word;
use mote_isa::beam::term::kind;

/// Stands for a continuation, over a context. What is returned to it is the answer to a question.
pub const AFTER_QUESTION: Word = mark(0);
/// The same, but what is returned is ignored.
pub const AFTER_SIGNAL: Word = mark(1);
/// The progress of a task that is unpacking, which may be no instruction's.
pub const UNPACKING: Word = mark(2);
/// That of one that is looking for a handler, with the exception in x0 to x2.
pub const UNWINDING: Word = mark(3);
/// The head of a pair that has left the queue.
pub const RECEIVED: Word = mark(4);
/// The progress of a packet which has found no room to grow, and must be begun again.
pub const ABANDONED: Word = mark(5);

const fn mark(number: u32) -> Word {
    Word::immediate(kind::MARK, number)
}
