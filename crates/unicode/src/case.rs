//! Unicode's default case conversion. `core` spends 25 KB on a row for each character; runs of
//! characters that behave alike take a sixth of that.

mod tables;

use tables::{CASING_RUNS, EXPANSIONS, LOWER_DELTAS, LOWER_RUNS, UPPER_DELTAS, UPPER_RUNS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Lower,
    Upper,
}

/// What a character means for a sigma beside it, which is final at the end of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Casing {
    Uncased,
    Cased,
    /// Look past it. This wins where a character is both.
    Ignorable,
}

// A run is `first << 15 | (last - first) << 1`, with this flag if it holds every other character.
const ALTERNATE: u32 = 1;

const DOTTED_CAPITAL_I: u32 = 0x130;

/// Gives `emit` the one to three code points that `point` becomes, whatever its context.
#[inline]
pub fn convert(point: u32, case: Case, mut emit: impl FnMut(u32)) {
    match (u8::try_from(point), case) {
        (Ok(byte @ ..0x80), Case::Lower) => emit(byte.to_ascii_lowercase().into()),
        (Ok(byte @ ..0x80), Case::Upper) => emit(byte.to_ascii_uppercase().into()),
        _ => {
            let [first, rest @ ..] = look_up(point, case);
            emit(first);
            rest.into_iter().take_while(|&point| point != 0).for_each(emit);
        }
    }
}

/// Padded with zeros.
#[inline(never)]
fn look_up(point: u32, case: Case) -> [u32; 3] {
    let (runs, deltas): (&[u32], &[u16]) = match case {
        Case::Lower if point == DOTTED_CAPITAL_I => return ['i'.into(), 0x307, 0],
        Case::Lower => (&LOWER_RUNS, &LOWER_DELTAS),
        Case::Upper => {
            if let Ok(index) = EXPANSIONS.binary_search_by_key(&point, |row| row[0].into())
                && let Some(&[_, expansion @ ..]) = EXPANSIONS.get(index)
            {
                return expansion.map(u32::from);
            }
            (&UPPER_RUNS, &UPPER_DELTAS)
        }
    };
    [shift(point, runs, deltas).unwrap_or(point), 0, 0]
}

fn shift(point: u32, runs: &[u32], deltas: &[u16]) -> Option<u32> {
    let index = runs.partition_point(|run| run >> 15 <= point).checked_sub(1)?;
    let (run, delta) = (*runs.get(index)?, *deltas.get(index)?);
    let offset = point - (run >> 15);
    let is_member = offset <= (run & 0x7fff) >> 1 && offset & run & ALTERNATE == 0;
    // No mapping leaves its plane.
    is_member.then_some(point & !0xffff | u32::from((point as u16).wrapping_add(delta)))
}

/// Reads [`CASING_RUNS`] from the start: each is `length << 2 | casing`, seven bits to a byte, with
/// the high bit set in all but its last byte.
pub fn casing(point: u32) -> Casing {
    let (mut end, mut run) = (0, 0);
    for &byte in &CASING_RUNS {
        run = run << 7 | u32::from(byte & 0x7f);
        if byte < 0x80 {
            end += run >> 2;
            if point < end {
                break;
            }
            run = 0;
        }
    }
    match run & 3 {
        0 => Casing::Uncased,
        1 => Casing::Cased,
        _ => Casing::Ignorable,
    }
}

#[cfg(test)]
mod tests;
