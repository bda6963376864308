//! Whatever the bytes, neither the verifier nor the disassembler panics.

use mote_isa::card::{Listing, Unit, verify_library};
use mote_package::write::PackageWriter;
use mote_package::{Package, Section};

use super::assemble::Draft;
use crate::verdicts::refusal;

fn mutate(random: &mut fastrand::Rng, bytes: &mut Vec<u8>) {
    let at = random.usize(..bytes.len());
    match random.u8(..8) {
        0 => _ = bytes.remove(at),
        1 => bytes.insert(at, random.u8(..)),
        2 => bytes[at] = u8::MAX,
        3 | 4 => bytes[at] ^= 1 << random.u8(..8),
        5 => bytes[at] = random.u8(..6),
        _ => bytes[at] = random.u8(..),
    }
}

#[test]
fn mutants_get_a_verdict_and_those_that_pass_name_only_what_exists() {
    let original = Draft::full().bytes();
    let package = Package::parse(&original).unwrap();
    let (random, mut passed) = (&mut fastrand::Rng::with_seed(7), 0);
    let mut sections = Section::ALL.to_vec();
    sections.retain(|&it| it != Section::Manifest && !package.section(it).is_empty());
    for _ in 0..10_000 {
        let mut writer = PackageWriter::from(package);
        for _ in 0..random.u8(1..=3) {
            let section = *random.choice(&sections).unwrap();
            let mut bytes = package.section(section).to_vec();
            (0..random.u8(1..=2)).for_each(|_| mutate(random, &mut bytes));
            writer.set(section, bytes);
        }
        let bytes = writer.finish();
        let (verdict, as_library) = (refusal(&bytes), verify_library(&bytes, &mut []));
        let Ok(unit) = Unit::read(&Package::parse(&bytes).unwrap()) else { continue };
        let listing = Listing::new(&unit).to_string();
        if verdict.is_none() {
            passed += 1;
            assert!(as_library.is_ok());
            assert!(!listing.contains("(no") && !listing.contains("(malformed"), "{listing}");
        }
    }
    assert!((500..5000).contains(&passed), "{passed} passed");
}
