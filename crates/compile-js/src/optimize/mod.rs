//! Takes instructions out of a function. For a package, each pass takes time in proportion to its size.

mod conversions;
mod copies;
mod dead;
mod inline;
mod invariants;
mod jumps;
mod layout;
mod operands;
mod tails;

pub use inline::{Lowered, inline_calls};

use crate::Error;
use crate::allocate::allocate;
use crate::ir::Code;
use crate::liveness::Liveness;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Speed,
    /// For the library's packed code, which no verifier sees and whose functions are short.
    Size,
}

/// Leaves the code with the registers of its frame.
pub fn optimize(code: &mut Code, goal: Goal) -> Result<(), Error> {
    dead::remove_unread(code);
    if goal == Goal::Speed {
        invariants::load_once(code);
    }
    let liveness = remove_moves(code);
    if conversions::remove_needless(code, liveness) {
        remove_moves(code);
    }
    if goal == Goal::Size {
        remove_moves(code);
        operands::use_constants(code);
        copies::propagate(code);
    }
    dead::remove_unread(code);
    allocate(code)?;
    // Blocks that held only a move are now empty.
    jumps::simplify(code);
    layout::straighten(code);
    if goal == Goal::Size {
        tails::merge(code);
    }
    Ok(())
}

fn remove_moves(code: &mut Code) -> Liveness {
    jumps::simplify(code);
    copies::write_directly(code);
    copies::propagate(code)
}
