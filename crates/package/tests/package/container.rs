use std::num::NonZeroU32;

use mote_package::write::{Overflow, PackageWriter};
use mote_package::{
    CHECKSUM, Engine, Envelope, FormatError, Manifest, Names, Package, Section, Version,
};

use crate::package_of;

const HEADER_SIZE: usize = 14;

fn every_section() -> Vec<u8> {
    let mut writer = PackageWriter::default();
    for section in Section::ALL.into_iter().rev() {
        writer.set(section, section.name().into());
    }
    writer.finish()
}

#[test]
fn the_layout_is_the_documented_one() {
    let body = b"\x05\x02\0\0\0hi";
    let expected = [b"MOTE\x01\0\x07\0\0\0", &CHECKSUM.checksum(body).to_le_bytes()[..], body];
    assert_eq!(package_of(Section::Code, b"hi".into()), expected.concat());
    assert_eq!(CHECKSUM.checksum(b"123456789"), 0xcbf4_3926);
}

#[test]
fn sections_round_trip() {
    let bytes = every_section();
    let package = Package::parse(&bytes).unwrap();
    for section in Section::ALL {
        assert_eq!(package.section(section), section.name().as_bytes());
    }
    assert_eq!(package.checksum(), CHECKSUM.checksum(package.body()));
    assert_eq!(PackageWriter::from(package).finish(), bytes);
    assert_eq!(package_of(Section::Lines, Vec::new()).len(), HEADER_SIZE);
}

#[test]
fn truncation_is_noticed_at_every_length() {
    let bytes = every_section();
    for length in 0..bytes.len() {
        let missing = if length < HEADER_SIZE { HEADER_SIZE } else { bytes.len() } - length;
        assert_eq!(
            Package::parse(&bytes[..length]).err(),
            Some(FormatError::Truncated { missing })
        );
    }
}

#[test]
fn other_files_are_told_apart() {
    let changed = |change: fn(&mut Vec<u8>)| {
        let mut bytes = every_section();
        change(&mut bytes);
        Package::parse(&bytes).err()
    };
    assert_eq!(changed(|bytes| bytes[3] = b'H'), Some(FormatError::NotAPackage));
    assert_eq!(changed(|bytes| *bytes = b"x".into()), Some(FormatError::NotAPackage));
    assert_eq!(changed(|bytes| bytes[5] = 1), Some(FormatError::UnknownVersion(257)));
    assert_eq!(changed(|bytes| bytes.push(0)), Some(FormatError::TrailingBytes { extra: 1 }));
}

#[test]
fn sections_are_known_ascending_and_whole() {
    let open = |body| Envelope { checksum: 0, body }.open().err();
    assert_eq!(open(b"\x07\0\0\0\0\x08\x01\0\0\0x"), None);
    let bodies: [&[u8]; _] = [
        b"\x0d\0\0\0\0",
        b"\x01\0\0\0\0\x01\0\0\0\0",
        b"\x01\0\0\0\0\x00\0\0\0\0",
        b"\x01\x02\0\0\0x",
        b"\x01\xff\xff\xff\xffx",
        b"\x01\0\0",
    ];
    for body in bodies {
        assert_eq!(open(body), Some(FormatError::Sections), "{body:?}");
    }
}

fn manifest() -> Manifest<'static> {
    Manifest {
        name: "température",
        version: Version { major: 1, minor: 300, patch: u16::MAX },
        engine: Engine::Card,
        quota: NonZeroU32::new(4096),
        storage: NonZeroU32::new(512),
        capabilities: Names("i2c store"),
        parts: Names("url"),
        natives: Names("radio"),
    }
}

#[test]
fn manifests_round_trip() {
    let longest = "n".repeat(Manifest::MAX_TEXT);
    for manifest in [manifest(), Manifest::new(&longest, Engine::JavaScript)] {
        let bytes = package_of(Section::Manifest, manifest.to_bytes().unwrap());
        assert_eq!(Package::parse(&bytes).unwrap().manifest(), Ok(manifest));
    }
    assert!(manifest().capabilities.iter().eq(["i2c", "store"]));
    assert_eq!(Manifest::new(&(longest + "n"), Engine::Card).to_bytes(), Err(Overflow::Manifest));
}

#[test]
fn malformed_manifests_are_refused() {
    let good = manifest().to_bytes().unwrap();
    let mut bad: Vec<_> = (0..good.len()).map(|length| good[..length].to_vec()).collect();
    let unknown_engine = [&[3], &good[1..]].concat();
    let not_utf8 = [&good[..good.len() - 1], &[0xff]].concat();
    let too_long = [&good[..11], &1025_u16.to_le_bytes(), &[b'n'; 1025], &[0; 6]].concat();
    bad.extend([unknown_engine, not_utf8, too_long, [&good[..], &[0]].concat()]);
    for section in bad {
        let bytes = package_of(Section::Manifest, section);
        let error = FormatError::Malformed(Section::Manifest);
        assert_eq!(Package::parse(&bytes).unwrap().manifest(), Err(error));
    }
}
