//! Takes instructions out of a function. Each pass takes time in proportion to the function's size.

mod conversions;
mod copies;
mod dead;
mod invariants;
mod jumps;

use crate::Error;
use crate::allocate::allocate;
use crate::ir::Code;

/// Leaves the code with the registers of its frame.
pub fn optimize(code: &mut Code) -> Result<(), Error> {
    dead::remove_unread(code);
    invariants::hoist_constants(code);
    jumps::simplify(code);
    copies::write_directly(code);
    copies::propagate(code);
    if conversions::remove_needless(code) {
        jumps::simplify(code);
        copies::write_directly(code);
        copies::propagate(code);
    }
    dead::remove_unread(code);
    allocate(code)?;
    // Blocks that held only a move are now empty.
    jumps::simplify(code);
    Ok(())
}
