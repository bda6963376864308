//! A prefix code in which the leading bits of a code tell its length.
//!
//! Each value of the leading bits is a *slot*. A very common symbol takes several slots, and rare ones
//! share a slot equally.

use mote_isa::js::Packed;

const SLOTS: u32 = 1 << Packed::LEADING_BITS;
const LONGEST: u32 = (1 << Packed::LENGTH_BITS) - 1;

#[derive(Clone, Copy, Debug)]
pub struct PrefixCode {
    pub value: u32,
    pub length: u32,
}

/// A code for each symbol, by how often it occurs. The counts descend.
pub fn assign(counts: &[usize]) -> Vec<PrefixCode> {
    let total: usize = counts.iter().sum();
    let bits = |codes: &Vec<PrefixCode>| -> usize {
        codes.iter().zip(counts).map(|(code, count)| code.length as usize * count).sum()
    };
    let even_share = total.div_ceil(SLOTS as usize);
    let tries = (even_share..=4 * even_share).filter_map(|most| fill_slots(counts, most));
    tries.min_by_key(bits).expect("slots that may hold four shares hold more than one each")
}

/// Gives each symbol the longest code that puts no more than `most` occurrences in a slot.
fn fill_slots(counts: &[usize], most: usize) -> Option<Vec<PrefixCode>> {
    // How many codes of the longest length those so far have used up.
    let (mut codes, mut taken) = (Vec::new(), 0);
    while let rest @ [first, ..] = &counts[codes.len()..] {
        let sharing =
            |length: u32| rest.len().min(1 << length.saturating_sub(Packed::LEADING_BITS));
        let load = |length: u32| match Packed::LEADING_BITS.checked_sub(length) {
            Some(spare) => first >> spare,
            None => rest[..sharing(length)].iter().sum(),
        };
        let longest = (1..=LONGEST).take_while(|&length| load(length) <= most).last()?;
        // The last slot's codes are no longer than they need be.
        let length =
            (1..=longest).find(|&it| it >= Packed::LEADING_BITS && sharing(it) == rest.len());
        let length = length.unwrap_or(longest);
        for _ in 0..sharing(length) {
            codes.push(PrefixCode { value: taken >> (LONGEST - length), length });
            taken += 1 << (LONGEST - length);
        }
    }
    (taken <= 1 << LONGEST).then_some(codes)
}

/// The header's entry for each slot.
pub fn header(codes: impl Iterator<Item = PrefixCode>) -> Vec<usize> {
    let mut entries = vec![0; SLOTS as usize];
    for (number, PrefixCode { value, length }) in codes.enumerate() {
        let addend = (Packed::FIRST_INDEX_ENTRY + number).wrapping_sub(value as usize);
        let entry = (addend << Packed::LENGTH_BITS) as u16 | length as u16;
        let slots = (value * SLOTS) >> length..((value + 1) * SLOTS).div_ceil(1 << length);
        entries[slots.start as usize..slots.end as usize].fill(entry.into());
    }
    entries
}
