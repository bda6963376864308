//! Long multiplication and division of [`integer`]s, a few rows at a time.
//!
//! All of the work is in one slice of the caller's, which may move between calls. It holds a few
//! limbs of state, the magnitudes of the two operands, and then the result.

use core::ops::Range;

use crate::{integer, natural};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Multiply,
    /// Rounds towards zero.
    Divide,
    /// Has the sign of the dividend.
    Remainder,
}

/// The operation, whether to negate the result, the two widths, the scale, and the rows done.
type State = [u32; 6];
const STATE_LIMBS: usize = size_of::<State>() / size_of::<u32>();

/// How many limbs the work on these operands takes.
pub fn room(left: &[u32], right: &[u32]) -> usize {
    STATE_LIMBS + 2 * (left.len() + right.len() + 1)
}

/// Sets up `work`, which has the [`room`] and is all zero. `None` is a division by zero.
pub fn start(work: &mut [u32], operation: Operation, left: &[u32], right: &[u32]) -> Option<()> {
    let (state, rest): (&mut State, _) = work.split_first_chunk_mut()?;
    let (first, rest) = rest.split_at_mut_checked(left.len() + 1)?;
    let second = rest.get_mut(..right.len())?;
    integer::magnitude(first, left);
    integer::magnitude(second, right);
    let (width, mut scale) = (natural::trimmed(second).len(), 1);
    if operation != Operation::Multiply {
        // The divisor's top bit must be set, and scaling both leaves the quotient as it was.
        scale <<= natural::trimmed(second).last()?.leading_zeros();
        natural::multiply_add(first, scale, 0);
        natural::multiply_add(second, scale, 0);
    }
    let negates = integer::is_negative(left)
        != (operation != Operation::Remainder && integer::is_negative(right));
    *state = [operation as u32, negates.into(), first.len() as u32, width as u32, scale, 0];
    Some(())
}

/// Works whole rows while there is `fuel`, at one for each limb. Gives the result's place in `work`
/// once there is one, and on every call after that.
pub fn advance(work: &mut [u32], fuel: &mut isize) -> Option<Range<usize>> {
    let end = work.len();
    let (state, rest): (&mut State, _) = work.split_first_chunk_mut()?;
    let [operation, negates, left_width, right_width, scale, done] = state;
    let (left, rest) = rest.split_at_mut_checked(*left_width as usize)?;
    let (right, result) = rest.split_at_mut_checked(*right_width as usize)?;
    let (multiplies, width) = (*operation == Operation::Multiply as u32, right.len());
    let rows = left.len().saturating_sub(if multiplies { 1 } else { width });
    while (*done as usize) < rows {
        if *fuel <= 0 {
            return None;
        }
        let row = *done as usize;
        if multiplies {
            let (top, sum) = result.get_mut(row..=row + width)?.split_last_mut()?;
            *top = natural::add_multiple(sum, right, *left.get(row)?);
        } else {
            let at = rows - 1 - row;
            *result.get_mut(at)? = natural::divide_step(left.get_mut(at..=at + width)?, right)?;
        }
        *done += 1;
        *fuel -= width as isize + 1;
    }
    if *done as usize == rows {
        *done += 1;
        if *operation == Operation::Remainder as u32 {
            natural::divide(left, *scale);
            integer::add(result, left, &[], false);
        }
        if *negates != 0 {
            integer::negate(result);
        }
    }
    Some(end - result.len()..end)
}
