use std::collections::BTreeMap;

use mote_isa::js::{Decoded, Handler, Packed, Prologue, Unit, Unpacked};
use mote_js::Profile;
use mote_package::Package;

/// The full library has instructions that the lean one has no use for, so both are tried.
#[test]
fn every_instruction_comes_back_and_every_address_leads_where_it_did() {
    for (profile, entry) in
        [(Profile::Lean, "library/lean.js"), (Profile::Full, "library/index.js")]
    {
        let plain = crate::pruned(profile, entry).unwrap().0;
        let chosen = vec![true; plain.compact.len()];
        let (tables, code) = super::pack(&plain.code, &chosen).unwrap();
        let [plain, mut packed] =
            [&plain.code, &tables].map(|it| Unit::read(&Package::parse(it).unwrap()).unwrap());
        packed.code = &code;
        assert_eq!(plain.functions.len(), packed.functions.len());
        assert_eq!(plain.handlers.len(), packed.handlers.len());
        (0..plain.functions.len()).for_each(|index| check_function(&plain, &packed, index));
    }
}

fn check_function(plain: &Unit, packed: &Unit, index: usize) {
    let (code, body) = (Packed(packed.code), plain.body(index).unwrap());
    let function = packed.function(index).unwrap().offset;
    assert_eq!(code.prologue(function), plain.prologue(body.start - Prologue::SIZE as u32));

    let (mut old, mut new) = (body.start, Packed::first_instruction(function));
    let (mut addresses, mut targets) = (BTreeMap::new(), Vec::new());
    while old < body.end {
        addresses.insert(old, new);
        let handlers = plain.handler_at(old).zip(packed.handler_at(new));
        assert_eq!(plain.handler_at(old).is_some(), packed.handler_at(new).is_some());
        if let Some((Handler { target, register, .. }, moved)) = handlers {
            assert_eq!(register, moved.register);
            targets.push((target, moved.target));
        }

        let (expected, mut room) = (&plain.code[old as usize..], Unpacked([0xaa; _]));
        new = code.instruction(new, &mut room).unwrap();
        let Unpacked(found) = room;
        let instruction = Decoded::read(expected).unwrap();
        old += instruction.size as u32;
        let mut size = instruction.size;
        if let Some(distance) = instruction.jump() {
            let bits = Decoded::read(&found).and_then(Decoded::jump).unwrap();
            targets.push((old.wrapping_add_signed(distance), new.wrapping_add_signed(bits)));
            size -= size_of::<i16>();
        }
        assert_eq!(found[..size], expected[..size]);
    }
    for (old, new) in targets {
        assert_eq!(addresses[&old], new);
    }
}
