use mote_isa::card::{Listing, Name, Opcode, Table, Unit};
use mote_package::Package;

use super::assemble::*;
use crate::verdicts::Assemble;

fn unit(bytes: &[u8]) -> Unit<'_> {
    Unit::read(&Package::parse(bytes).unwrap()).unwrap()
}

#[test]
fn a_listing_shows_every_table_with_the_names_that_are_known() {
    let bytes = Draft::full().bytes();
    let names =
        |name| ["java.lang.Object", "run(short)"].into_iter().find(|it| Name::of(it) == name);
    let listing = Listing::new(&unit(&bytes)).with_names(&names).to_string();
    assert_eq!(listing, include_str!("listing.txt"), "\n{listing}");
}

#[test]
fn what_is_missing_is_shown_as_such() {
    let code: Code<'_> = &[(Opcode::PutStatic, &[9, pooled(1)]), (Opcode::Jump, &[-100])];
    let bytes = Draft::of(code).with(|it| it.code.push(0xfe)).bytes();
    let expected = "\
method 0: (rn) -> void, references 2, numbers 3
     0  PutStatic {(no static field 9)}, (no number 1)
     3  Jump @-95
     5  (not an instruction)
";
    assert_eq!(Listing::new(&unit(&bytes)).table(Table::Methods).to_string(), expected);
}
