use mote_package::write::{LineTableWriter, NumberPoolWriter, Overflow, StringPoolWriter};
use mote_package::{Key, Package, Section, StringPool, StringTable, Text};

use crate::package_of;

fn units(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

#[test]
fn text_is_the_same_however_it_is_stored() {
    let (narrow, wide) = (Text::Narrow(b"a\xe9"), Text::from_bytes(b"a\0\xe9\0", true));
    assert_eq!(narrow, wide);
    assert_eq!(narrow.hash(), wide.hash());
    assert_eq!(narrow.to_string(), "aé");
    assert!(narrow < Text::from_bytes(b"a\0\0\x01", true) && Text::Narrow(b"a") < wide);
    assert_eq!(Text::from_bytes(b"\0\xd8", true).to_string(), "\u{fffd}");
}

#[test]
fn the_hash_is_fnv_1a() {
    assert_eq!(Text::Narrow(b"foobar").hash(), 0xbf9c_f968);
    assert_eq!(Text::Narrow(b"bar").hash_after(Text::Narrow(b"foo").hash()), 0xbf9c_f968);
}

#[test]
fn strings_round_trip() {
    let strings = [units(""), units("café"), units("π 😀"), vec![0xd800], units("last")];
    let mut writer = StringPoolWriter::default();
    let keys = strings.clone().map(|string| writer.insert(&string).unwrap());
    assert_eq!(writer.insert(&strings[1]), Ok(keys[1]));

    let bytes = package_of(Section::Strings, writer.to_bytes(300).unwrap());
    let pool = Package::parse(&bytes).unwrap().strings().unwrap();
    assert_eq!(pool.well_known, 300);
    assert!(pool.keys().eq(keys));
    for (key, string) in keys.into_iter().zip(strings) {
        let text = pool.get(key).unwrap();
        assert_eq!(text.is_wide(), string.iter().any(|&unit| unit > 0xff));
        assert!(text.units().eq(string));
        assert_eq!(pool.find(text, text.hash()), Some(key));
    }
    let absent = Text::Narrow(b"absent");
    assert_eq!(pool.find(absent, absent.hash()), None);
    assert_eq!([Key(4095), Key(4096 + 5)].map(|key| pool.get(key)), [None, None]);
}

#[test]
fn a_truncated_pool_never_gives_its_last_string() {
    let mut writer = StringPoolWriter::default();
    let key = writer.insert(&units("only")).unwrap();
    let section = writer.to_bytes(0).unwrap();
    for length in 0..section.len() {
        let bytes = package_of(Section::Strings, section[..length].to_vec());
        let pool = Package::parse(&bytes).unwrap().strings();
        assert_eq!(pool.ok().and_then(|pool| pool.get(key)), None);
    }
}

#[test]
fn the_string_pool_fills_every_key_and_no_more() {
    let mut writer = StringPoolWriter::default();
    for number in 0..StringPool::CAPACITY {
        writer.insert(&units(&format!("name{number}"))).unwrap();
    }
    assert_eq!(writer.insert(&units("one more")), Err(Overflow::Strings));
    assert_eq!(writer.insert(&units("name0")), Ok(Key::FIRST_POOLED));

    let bytes = package_of(Section::Strings, writer.to_bytes(0).unwrap());
    let pool = Package::parse(&bytes).unwrap().strings().unwrap();
    assert_eq!(pool.keys().last(), Some(Key(u16::MAX)));
    for key in pool.keys() {
        let text = pool.get(key).unwrap();
        assert_eq!(pool.find(text, text.hash()), Some(key));
    }
}

#[test]
fn ends_take_two_bytes_until_the_text_outgrows_them() {
    for (length, high_ends) in [(32_763, 0), (32_764, 2)] {
        let mut writer = StringPoolWriter::default();
        let strings = ["x".repeat(length), "\u{1f600}".to_owned()].map(|it| units(&it));
        let keys = strings.each_ref().map(|it| writer.insert(it).unwrap());
        let bytes = package_of(Section::Strings, writer.to_bytes(0).unwrap());
        let pool = Package::parse(&bytes).unwrap().strings().unwrap();
        assert_eq!(pool.table.high_ends.len(), high_ends);
        assert_eq!(keys.map(|key| Vec::from_iter(pool.get(key).unwrap().units())), strings);
    }
}

#[test]
fn only_so_many_strings_may_share_a_hash() {
    // Two starts whose hashes agree in the high half are brought together by one more unit.
    let mut seen = std::collections::HashMap::new();
    let hash = |units: &[u16]| {
        let bytes: Vec<_> = units.iter().flat_map(|unit| unit.to_le_bytes()).collect();
        Text::from_bytes(&bytes, true).hash()
    };
    let mut strings = vec![Vec::new()];
    while strings.len() <= StringTable::MAX_PROBES {
        seen.clear();
        let endings = (0..=u16::MAX).find_map(|unit| {
            let start = [unit, unit.wrapping_mul(40_503)];
            let own = hash(&[&strings[0][..], &start].concat());
            let ending = [start[0], start[1], own as u16];
            seen.insert(own >> 16, ending).map(|other| [ending, other])
        });
        let endings = endings.unwrap();
        strings =
            strings.iter().flat_map(|it| endings.map(|end| [&it[..], &end].concat())).collect();
    }

    let mut writer = StringPoolWriter::default();
    for string in &strings[..StringTable::MAX_PROBES] {
        writer.insert(string).unwrap();
    }
    assert!(writer.to_bytes(0).is_ok());
    writer.insert(&strings[StringTable::MAX_PROBES]).unwrap();
    assert_eq!(writer.to_bytes(0), Err(Overflow::Collisions));
}

#[test]
fn numbers_keep_their_order_and_their_bits() {
    let mut writer = NumberPoolWriter::default();
    let indices = [0.5, 0.0, -0.0, f64::NAN, 0.5, f64::NAN].map(|it| writer.insert(it).unwrap());
    assert_eq!(indices, [0, 1, 2, 3, 0, 3]);
    let bytes = package_of(Section::Numbers, writer.to_bytes());
    let pool = Package::parse(&bytes).unwrap().numbers().unwrap();
    assert!(pool.iter().map(f64::to_bits).eq([0.5, 0.0, -0.0, f64::NAN].map(f64::to_bits)));
    assert_eq!([0, 4].map(|index| pool.get(index)), [Some(0.5), None]);
}

#[test]
fn the_number_pool_fills_every_index_and_no_more() {
    let mut writer = NumberPoolWriter::default();
    for index in 0..=u16::MAX {
        assert_eq!(writer.insert(index.into()), Ok(index));
    }
    assert_eq!(writer.insert(0.5), Err(Overflow::Numbers));
    assert_eq!(writer.insert(7.0), Ok(7));
}

#[test]
fn lines_round_trip_and_a_truncated_table_only_loses_answers() {
    let mut writer = LineTableWriter::default();
    let (first, second) = (writer.add_file("a.js", 10), writer.add_file("lib/b.js", 5));
    for (offset, file, line) in [(4, first, 10), (8, second, 1), (9, second, 1), (20, first, 1)] {
        writer.mark(offset, file, line);
    }
    let locate = |section: &[u8], offset| {
        let bytes = package_of(Section::Lines, section.to_vec());
        let found = Package::parse(&bytes).unwrap().lines().ok()?.locate(offset)?;
        Some(format!("{}:{}", str::from_utf8(found.file).unwrap(), found.line))
    };
    let section = writer.to_bytes();
    assert_eq!(locate(&section, 3), None);
    for (offset, expected) in [(4, "a.js:10"), (7, "a.js:10"), (19, "lib/b.js:1"), (99, "a.js:1")] {
        assert_eq!(locate(&section, offset).unwrap(), expected);
    }
    for length in 0..section.len() {
        assert!(locate(&section[..length], 4).is_none_or(|found| found == "a.js:10"));
    }
}
