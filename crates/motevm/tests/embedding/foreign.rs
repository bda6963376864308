//! Foreign objects, and their finalisers.

use motevm::{Module, Result, Scope, Status, Value, native};

use crate::{Bench, each_way};

const HIGH_BITS: u64 = 0xffff_0000_0000_0000;

fn open(_: &mut Bench, scope: &mut Scope, number: u32) -> Result<Value> {
    scope.foreign("File", HIGH_BITS | u64::from(number))
}

fn number(_: &mut Bench, scope: &mut Scope) -> Result<u32> {
    let token = scope.this().and_then(|this| scope.token(this, "File"))?;
    Ok((token - HIGH_BITS) as u32)
}

fn finalized(board: &mut Bench) -> usize {
    board.finalized.len()
}

static NATIVES: [Module<Bench>; 2] = [
    Module::globals(&[native!(open), native!(finalized)]),
    Module::class("File", &[native!(number)], |board, token| {
        board.finalized.push(token - HIGH_BITS)
    }),
];

#[test]
fn methods_find_their_token_and_refuse_other_objects() {
    let text = "const file = new open(7); console.log(file.number(), open(8).number());
        for (const f of [() => file.number.call({}), () => structuredClone(file)])
            try { f(); } catch (error) { console.log(error.name); }";
    each_way(&NATIVES, text, |rig| rig.finishes_with("7 8\nTypeError\nDataCloneError\n"));
}

#[test]
fn each_is_finalised_once_whether_it_is_collected_or_its_process_ends() {
    for ending in ["", "throw 1;", "for (let list; ; ) list = { list };"] {
        let text = format!(
            "const kept = []; for (let n = 0; n < 100; n++) {{ const it = open(n); if (n % 10 === 3) kept.push(it); }}
            while (finalized() < 89) new Array(100);
            console.log(kept.map((it) => it.number()).join()); {ending}"
        );
        each_way(&NATIVES, &text, |rig| {
            assert!(matches!(rig.settle(), Status::Ended(..)));
            assert!(rig.board.output.starts_with("3,13,23,33,43,53,63,73,83,93\n"));
            assert!(!rig.board.finalized.iter().take(89).any(|number| number % 10 == 3));
            assert_eq!(rig.settle(), Status::Waiting);
            rig.board.finalized.sort();
            assert_eq!(rig.board.finalized, Vec::from_iter(0..100));
        });
    }
}
