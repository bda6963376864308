//! What the tables of JavaScript and Erlang have in common.

use core::ops::ControlFlow::{Break, Continue};

use mote_package::instruction_set::Window;

use super::{Place, Progress, Rule};

pub(crate) fn common_sizes(
    longest_table: usize,
    code: &[u8],
    most_code: usize,
) -> Result<(), Rule> {
    Rule::TableSize.require(longest_table <= 1 << u16::BITS)?;
    Rule::CodeSize.require(code.len() <= most_code)?;
    Rule::Padding.require(code.ends_with(&Window::default()))
}

/// Checks the entry at `cursor`, and moves that on.
pub(crate) fn next_entry<Entry: Copy>(
    table: &[Entry],
    cursor: &mut usize,
    place: impl FnOnce(usize) -> Place,
    check: impl FnOnce(usize, Entry) -> Result<(), Rule>,
) -> Progress {
    let Some(&entry) = table.get(*cursor) else { return Ok(Break(())) };
    check(*cursor, entry).map_err(|rule| rule.at(place(*cursor)))?;
    *cursor += 1;
    Ok(Continue(()))
}
