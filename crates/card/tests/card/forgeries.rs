//! Packages that pass the verifier, and that no compiler would make.

use mote_card::testing::Bench;
use mote_isa::card::{Decoded, Opcode};
use mote_package::write::PackageWriter;
use mote_package::{Package, Section};

use crate::firewall::{SERVER, client, server, service};
use crate::rig::{AID, Ask, build};

/// Gives each chosen call a new receiver: the last argument of the call that follows it.
fn misdirect(package: &[u8], is_chosen: impl Fn(Decoded) -> bool) -> Vec<u8> {
    let package = Package::parse(package).unwrap();
    let original = package.section(Section::Code);
    let (mut code, mut end) = (original.to_vec(), 0);
    while let Some(call) = Decoded::read(&original[end..]) {
        end += call.size;
        if is_chosen(call) {
            let next = Decoded::read(&original[end..]).unwrap();
            code[end - call.list.len()] = *next.list.last().unwrap();
        }
    }
    PackageWriter::from(package).set(Section::Code, code).finish()
}

#[test]
fn a_constructor_or_a_call_through_super_takes_no_object_of_another() {
    let cases = "case 20:
            AID aid = JCSystem.lookupAID(api.Service.BANK, 0, 5);
            return send(new AID(buffer, 0, 5).equals(aid));
        case 21: Object other = bank(0); super.register(); return send(buffer.equals(other));";
    let package = misdirect(&build(vec![service(), client(cases)], &[("Main", AID)]), |call| {
        matches!((call.opcode, call.list.len()), (Opcode::CallStatic, 4) | (Opcode::CallSuper, _))
    });
    let mut bench = Bench::default();
    bench.install(&build(vec![service(), server()], &[("Main", SERVER)])).unwrap();
    bench.install(&package).unwrap();
    bench.select(AID);
    assert_eq!([20, 21].map(|it| bench.ask(it)), ["SecurityException"; 2]);
    assert_eq!((bench.select(SERVER), &*bench.ask(2)), (0x9000, "42 1"));
}
