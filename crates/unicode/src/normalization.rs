//! What normalisation needs to know about a character, or a pair of them.
//!
//! `mappings.bin` is entries made of [numbers](crate::numbers). Each starts with
//! `gap << 4 | compatible << 3 | shape`, where the gap is from the entry before:
//!
//! | Shape | Then | Means |
//! |---|---|---|
//! | 0 | count, class | that many characters have this combining class |
//! | 1 | count, point | that many decompose to consecutive points |
//! | 2 to 6 | 1 to 5 points | one character's decomposition |
//! | 7 | length, points | the same, but longer |
//!
//! A point is a zigzag difference from the last one in its place: first, second or later. Each row of
//! `mapping-index.bin` starts these afresh, and is `character:21 offset:19`, the offset in bits.
//! The last row says where the entries end.
//! `composites.bin` lists the primary composites in the order of their decompositions, in 2 bytes
//! each: those beyond 16 bits have 0x8000 taken off.

use crate::numbers::{self, Field};

static INDEX: &[u8] = include_bytes!("../data/mapping-index.bin");
static MAPPINGS: &[u8] = include_bytes!("../data/mappings.bin");
static COMPOSITES: &[u8] = include_bytes!("../data/composites.bin");

const SYLLABLES: u32 = 0xac00;
const LEADS: u32 = 0x1100;
const VOWELS: u32 = 0x1161;
/// The first of them stands for none.
const TAILS: u32 = 0x11a7;
const LEAD_COUNT: u32 = 19;
const VOWEL_COUNT: u32 = 21;
const TAIL_COUNT: u32 = 28;

pub const LONGEST_DECOMPOSITION: usize = 18;

/// The combining class of a character that does not decompose. One that does gives `emit` its parts,
/// which may decompose in turn, and has no class. Compatibility decompositions count if `compatible`.
#[inline(never)]
pub fn decompose(point: u32, compatible: bool, emit: &mut dyn FnMut(u32)) -> Option<u8> {
    if let Some(syllable) = syllable(point) {
        let (rest, tail) = (syllable / TAIL_COUNT, syllable % TAIL_COUNT);
        let (lead, vowel) = (LEADS + rest / VOWEL_COUNT, VOWELS + rest % VOWEL_COUNT);
        let parts = if tail == 0 { [lead, vowel] } else { [point - tail, TAILS + tail] };
        parts.into_iter().for_each(emit);
        return None;
    }
    look_up(point, compatible, emit).unwrap_or(Some(0))
}

fn syllable(point: u32) -> Option<u32> {
    point.checked_sub(SYLLABLES).filter(|&index| index < LEAD_COUNT * VOWEL_COUNT * TAIL_COUNT)
}

/// `None` if no entry applies.
fn look_up(point: u32, compatible: bool, emit: &mut dyn FnMut(u32)) -> Option<Option<u8>> {
    let rows = INDEX.as_chunks::<5>().0;
    let first_of =
        |&[_, _, low, middle, high]: &[u8; 5]| u32::from_le_bytes([low, middle, high, 0]) >> 3;
    let offset_of = |&[low, middle, high, ..]: &[u8; 5]| {
        u32::from_le_bytes([low, middle, high % 8, 0]) as usize
    };
    let after = rows.partition_point(|row| first_of(row) <= point);
    let (row, end) = (rows.get(after.checked_sub(1)?)?, offset_of(rows.get(after)?));
    let (mut next, mut at, mut earlier) = (first_of(row), offset_of(row), [0_u32; 3]);
    let mut read = |field| (at < end).then(|| numbers::read(MAPPINGS, &mut at, field))?;
    loop {
        let head = read(Field::Head)?;
        let (first, shape) = (next + (head >> 4), head & 7);
        let offset = point.checked_sub(first)?;
        let (count, length) = match shape {
            0 | 1 => (read(Field::Count)?, 1),
            7 => (1, read(Field::Count)?),
            _ => (1, shape - 1),
        };
        let applies = offset < count && (compatible || head & 8 == 0);
        for index in 0..length as usize {
            let number = read(match (shape, index) {
                (0, _) => Field::Class,
                (1 | 2, _) if head & 8 == 0 => Field::Canonical,
                (1 | 2, _) => Field::Compatible,
                (_, 0) => Field::First,
                (_, 1) => Field::Second,
                _ => Field::Later,
            })?;
            if shape == 0 {
                if applies {
                    return Some(Some(number as u8));
                }
                continue;
            }
            let part = &mut earlier[index.min(2)];
            *part = part.wrapping_add(number >> 1 ^ (number & 1).wrapping_neg());
            if applies {
                emit(*part + offset);
            }
        }
        if applies {
            return Some(None);
        }
        next = first + count;
    }
}

/// The primary composite of a pair.
pub fn compose(first: u32, second: u32) -> Option<u32> {
    let (lead, vowel) = (first.wrapping_sub(LEADS), second.wrapping_sub(VOWELS));
    if lead < LEAD_COUNT && vowel < VOWEL_COUNT {
        return Some(SYLLABLES + (lead * VOWEL_COUNT + vowel) * TAIL_COUNT);
    }
    if let Some(syllable) = syllable(first) {
        let tail = second.wrapping_sub(TAILS);
        return (syllable % TAIL_COUNT == 0 && (1..TAIL_COUNT).contains(&tail))
            .then(|| first + tail);
    }
    let lengthen = |&bytes: &[u8; 2]| {
        let short = u32::from(u16::from_le_bytes(bytes));
        short + (short & 0x8000)
    };
    let composites = COMPOSITES.as_chunks().0;
    let found = composites.binary_search_by_key(&(first, second), |composite| {
        let mut pair = (0, 0);
        decompose(lengthen(composite), false, &mut |part| pair = (pair.1, part));
        pair
    });
    composites.get(found.ok()?).map(lengthen)
}
