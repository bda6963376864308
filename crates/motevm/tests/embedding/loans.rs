//! Text and bytes that are lent, not copied.

use std::cell::Cell;

use mote_package::{Engine, Manifest, Names};
use motevm::{Lent, Loan, Module, native};

use crate::{Bench, each_way, each_way_of, package_with};

/// It is larger than the machine's memory.
static LARGE: [u8; 100_001] = {
    let mut bytes = [b'a'; 100_001];
    bytes[100_000] = b'z';
    bytes
};

fn lent(_: &mut Bench, key: u16) -> Lent {
    Lent(key)
}

fn is_in_place(_: &mut Bench, text: &str, bytes: &[u8]) -> bool {
    text.as_ptr() == LARGE.as_ptr() && bytes.as_ptr() == LARGE[1..].as_ptr()
}

static NATIVES: [Module<Bench>; 1] =
    [Module::globals(&[native!(lent), native!("isInPlace", is_in_place)])];

#[test]
fn programs_use_loans_where_they_lie() {
    let text = "const [text, flash, shared] = [lent(0), lent(1), lent(2)];
        console.log(text.length, text.at(-1), text.slice(-3), isInPlace(text, flash.subarray(1)));
        flash[0] = 0;
        console.log(flash.length, flash[0], flash[100000], flash[100001], flash.slice(-2));
        console.log(shared[4], new DataView(shared.buffer).getUint16(3), structuredClone(shared).fill(0, 1).join());
        shared.copyWithin(1, 0, 3); shared.set(flash.subarray(-1), 4); shared[0]++;
        console.log(lent(3), { key: 1 }[lent(4)], lent(4) === 'key');
        try { lent(5); } catch (error) { console.log(error.message); }";
    each_way(&NATIVES, text, |rig| {
        let shared = Box::leak(Box::new([1, 2, 3, 4, 5].map(Cell::new)));
        rig.vm.set_loans(Box::leak(Box::new([
            Loan::Text(str::from_utf8(&LARGE).unwrap()),
            Loan::Bytes(&LARGE),
            Loan::Shared(shared),
            Loan::Text("é€"),
            Loan::Text("key"),
        ])));
        rig.finishes_with(
            "100001 z aaz true\n100001 97 122 undefined Uint8Array(2) [ 97, 122 ]\n\
             5 1029 1,0,0,0,0\né€ 1 true\nExpected the key of a loan\n",
        );
        assert_eq!(shared.each_ref().map(Cell::get), [2, 1, 2, 3, 122]);
    });
}

#[test]
fn a_bus_sends_and_fills_loans() {
    let text = "import I2C from 'embedded:io/i2c';
        const chip = new I2C({ data: 3, clock: 4, hz: 9000, address: 0x48 });
        chip.write(lent(0)); chip.write(lent(1)); chip.read(lent(1).subarray(1)); chip.close();";
    let manifest =
        Manifest { capabilities: Names("i2c"), ..Manifest::new("test", Engine::JavaScript) };
    each_way_of(&NATIVES, &package_with(manifest, text), |rig| {
        let shared = Box::leak(Box::new([1, 2, 3].map(Cell::new)));
        rig.vm.set_loans(Box::leak(Box::new([Loan::Bytes(&[7, 8]), Loan::Shared(shared)])));
        rig.finishes_with("[7, 8]\n[1, 2, 3]\n[]\n");
        assert_eq!(shared.each_ref().map(Cell::get), [1, 9, 9]);
    });
}
