//! Case conversion without Unicode's tables: exact for Latin-1 and for the scripts that have no case.

use mote_unicode::Case;

/// Beyond Latin-1, only characters in these ranges change with case. Those past 16 bits are known by
/// their lead surrogates.
const CASED: [(u16, u16); 11] = [
    (0x0100, 0x058f),
    (0x10a0, 0x10ff),
    (0x13a0, 0x13ff),
    (0x1c80, 0x1fff),
    (0x2126, 0x2184),
    (0x24b6, 0x24e9),
    (0x2c00, 0x2d2f),
    (0xa640, 0xabbf),
    (0xd801, 0xd83a),
    (0xfb00, 0xfb17),
    (0xff21, 0xff5a),
];

pub fn needs_tables(unit: u16) -> bool {
    CASED.iter().any(|&(first, last)| (first..=last).contains(&unit))
}

pub fn convert(unit: u16, case: Case, emit: &mut dyn FnMut(u16)) {
    const TO_LOWER: u16 = 0x20;
    let converted = match (unit, case) {
        (0x41..=0x5a | 0xc0..=0xd6 | 0xd8..=0xde, Case::Lower) => unit + TO_LOWER,
        (0x61..=0x7a | 0xe0..=0xf6 | 0xf8..=0xfe, Case::Upper) => unit - TO_LOWER,
        (0xb5, Case::Upper) => 0x39c,
        (0xff, Case::Upper) => 0x178,
        (0xdf, Case::Upper) => {
            emit(b'S'.into());
            b'S'.into()
        }
        _ => unit,
    };
    emit(converted);
}

#[test]
fn it_agrees_with_the_tables_wherever_it_answers() {
    extern crate std;
    for (char, case) in ('\0'..=char::MAX).flat_map(|it| [(it, Case::Lower), (it, Case::Upper)]) {
        let units = &*char.encode_utf16(&mut [0; 2]).to_vec();
        if !units.iter().copied().any(needs_tables) {
            let (mut lean, mut full) = (std::vec![], std::vec![]);
            units.iter().for_each(|&unit| convert(unit, case, &mut |unit| lean.push(unit)));
            mote_unicode::convert(char.into(), case, |point| full.extend(char::from_u32(point)));
            assert!(char::decode_utf16(lean).flatten().eq(full), "{char:?}");
        }
    }
}
