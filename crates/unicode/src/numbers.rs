//! The tables are numbers in prefix codes, with a code for each thing that a number may mean.
//!
//! `codes.bin` starts with where each [`Field`]'s code is, in 2 bytes. A code is canonical: a byte for
//! each length says how many codes have it, and their symbols follow. A small symbol is the number
//! itself. A larger one says how many bits the number has below its top one, and those come next.

static CODES: &[u8] = include_bytes!("../data/codes.bin");

const LONGEST_CODE: usize = 16;
const FIRST_WIDTH: u8 = 224;

#[derive(Clone, Copy)]
pub enum Field {
    Head,
    Count,
    Class,
    /// A decomposition that is one point.
    Canonical,
    Compatible,
    /// The points of a longer one.
    First,
    Second,
    Later,
    RunLength,
    Category,
    Span,
}

/// Reads the number that starts at the bit `at`, and moves past it.
#[inline(never)]
pub fn read(table: &[u8], at: &mut usize, field: Field) -> Option<u32> {
    let mut append_bit = |number: u32| {
        let bit = table.get(*at / 8)? >> (*at % 8) & 1;
        *at += 1;
        Some(number << 1 | u32::from(bit))
    };
    let start = u16::from_le_bytes(*CODES.as_chunks().0.get(field as usize)?);
    let (counts, symbols) = CODES.get(start.into()..)?.split_first_chunk::<LONGEST_CODE>()?;
    let (mut rank, mut shorter) = (0, 0);
    for count in counts.iter().copied().map(u32::from) {
        rank = append_bit(rank)?;
        if rank < count {
            let symbol = *symbols.get((shorter + rank) as usize)?;
            return match symbol.checked_sub(FIRST_WIDTH) {
                Some(width) => (0..width).try_fold(1, |number, _| append_bit(number)),
                None => Some(symbol.into()),
            };
        }
        (rank, shorter) = (rank - count, shorter + count);
    }
    None
}
