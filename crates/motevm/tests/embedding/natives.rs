//! Native functions and their conversions.

use motevm::{Error, Kind, Module, Result, Scope, Status, Value, native};

use crate::{Bench, each_way};

fn add(_: &mut Bench, left: i32, right: Option<u8>) -> f64 {
    f64::from(left) + f64::from(right.unwrap_or(100))
}

fn describe(board: &mut Bench, first: &str, bytes: &[u8], second: &str, flag: bool) {
    board.output += &format!("{first} {bytes:?} {second} {flag}\n");
}

/// Its result needs memory, and yet it must not run twice.
fn count(board: &mut Bench) -> [u8; 3] {
    board.output += "counted\n";
    [1, 2, 3]
}

fn fail(_: &mut Bench, scope: &mut Scope, thrown: Option<Value>) -> Result<()> {
    scope.charge(10);
    Err(thrown.map_or(Error::Message("100% broken"), Error::Throw))
}

fn double(_: &mut Bench, scope: &mut Scope, buffer: Value) -> Result<()> {
    scope.bytes_mut(buffer).map(|bytes| bytes.iter_mut().for_each(|byte| *byte *= 2))
}

fn kinds(board: &mut Bench, scope: &mut Scope) -> Result<()> {
    for index in 0..scope.argument_count()? {
        let kind: Kind = scope.argument(index).and_then(|it| scope.kind(it))?;
        board.output += &format!("{kind:?} ");
    }
    Ok(())
}

fn summarize(_: &mut Bench, scope: &mut Scope, options: Value) -> Result<Value> {
    let items = scope.get(options, "items")?;
    let last = scope.length(items).and_then(|length| scope.item(items, length - 1))?;
    let (text, list) = (scope.string("é€😀")?, scope.list(&[last, Value::number(0.5)])?);
    scope.set(options, "seen", Value::boolean(true))?;
    scope.object(&[("text", text), ("a name of its own", list)])
}

fn keep(board: &mut Bench, scope: &mut Scope, value: Value, retains: bool) -> Result<()> {
    board.kept.push(if retains { scope.retain(value)? } else { value });
    Ok(())
}

fn kept(board: &mut Bench, index: usize) -> Value {
    board.kept[index]
}

fn release(board: &mut Bench, scope: &mut Scope, index: usize) -> Result<()> {
    scope.release(board.kept[index])
}

fn hoard(_: &mut Bench, scope: &mut Scope) -> Result<Value> {
    scope.buffer(1 << 20)
}

static NATIVES: [Module<Bench>; 2] = [
    Module::new("maths", &[native!(add), native!("twice", double)]),
    Module::globals(&[
        native!(describe),
        native!(count),
        native!(fail),
        native!(kinds),
        native!(summarize),
        native!(keep),
        native!(kept),
        native!(release),
        native!(hoard),
    ]),
];

const ATTEMPT: &str =
    "function attempt(f) { try { console.log(f()); } catch (e) { console.log(`${e}`); } }";

fn prints(text: &str, output: &str) {
    each_way(&NATIVES, &format!("{ATTEMPT}\n{text}"), |rig| rig.finishes_with(output));
}

#[test]
fn modules_are_imported_in_every_form() {
    prints(
        "import { add, twice } from 'native:maths'; import * as all from 'native:maths';
        const words = Uint16Array.of(1, 2, 3); twice(words.subarray(1));
        console.log(add(1, 2), add(-(2 ** 31)), all.add === add, Object.keys(all), words.join());",
        "3 -2147483548 true [ 'add', 'twice' ] 1,4,6\n",
    );
}

#[test]
fn a_native_has_no_name_and_no_length() {
    prints("console.log([describe.name, describe.length]);", "[ '', 0 ]\n");
}

#[test]
fn arguments_are_borrowed_and_results_made_without_a_second_call() {
    prints(
        "describe('é€😀' + 1, new DataView(Uint8Array.of(1, 2, 3).buffer, 1), 'plain', true);
        describe('ab'.repeat(2), new ArrayBuffer(1), '\\ud800', false); console.log(count());",
        "é€😀1 [2, 3] plain true\nabab [0] \u{fffd} false\ncounted\nUint8Array(3) [ 1, 2, 3 ]\n",
    );
}

#[test]
fn a_wrong_argument_or_an_error_is_thrown() {
    prints(
        "import { add } from 'native:maths';
        [() => add('1'), () => add(0.5), () => add(1, 256), () => describe(1), () => describe('', []),
         () => fail(), () => fail('as it is'), () => missing, () => typeof missing].forEach(attempt);",
        "TypeError: Expected a whole number of 32 bits\n\
         TypeError: Expected a whole number of 32 bits\n\
         TypeError: Expected a whole number from 0 to 255\n\
         TypeError: Expected a string\nTypeError: Expected a string\n\
         Error: 100% broken\nas it is\nReferenceError: missing is not defined\nundefined\n",
    );
}

#[test]
fn every_kind_is_told_apart() {
    prints(
        "kinds(undefined, null, true, 1, 1.5, 'ab'.repeat(2), 'literal', Symbol(), 1n, [], new Int8Array(1),
            {}, class {}, () => {}, kinds)",
        "Undefined Null Boolean Integer Number String ForeignString Symbol BigInt List Buffer Object Class Function Native ",
    );
}

#[test]
fn objects_are_read_and_built_but_no_code_runs() {
    prints(
        "const options = { items: [1, 'last'] }; console.log(summarize(options), options.seen);
        attempt(() => summarize({ get items() { return []; } }));
        attempt(() => summarize(Object.freeze({ items: [1] })));",
        "{ text: 'é€😀', 'a name of its own': [ 'last', 0.5 ] } true\n\
         Error: only the program's own code could do that\n\
         Error: only the program's own code could do that\n",
    );
}

#[test]
fn a_stale_value_is_an_error() {
    const STALE: &str = "Error: the value has been released, or is another process's\n";
    prints(
        "keep([0], false); keep([1], true); keep(2.5, false);
        [0, 1, 2].forEach((index) => attempt(() => kept(index)));
        release(1); keep([3], true);
        attempt(() => kept(1)); attempt(() => release(1)); attempt(() => kept(3)); release(3);",
        &format!("{STALE}[ 1 ]\n2.5\n{STALE}{STALE}[ 3 ]\n"),
    );
}

#[test]
fn no_bits_at_all_can_do_harm() {
    each_way(&NATIVES, "keep({}, true); keep({}, true); release(0);", |rig| {
        assert_eq!(rig.settle(), Status::Waiting);
        let (process, good) = (rig.vm.first_process(rig.app).unwrap(), rig.board.kept[1]);
        let flips = (0..64).map(|bit| Value(good.0 ^ 1 << bit));
        let strays = flips.chain(
            (0..8).flat_map(|high| [0, 4, u32::MAX].map(|low| Value(high << 32 | low as u64))),
        );
        for stray in strays {
            let kind = rig.vm.enter(process, |scope| scope.kind(stray));
            assert!(
                matches!(
                    kind,
                    Err(Error::Stale) | Ok(Kind::Number | Kind::Integer | Kind::Undefined)
                ),
                "{stray:?}"
            );
        }
        assert_eq!(rig.vm.enter(process, |scope| scope.kind(good)), Ok(Kind::Object));
    });
}

#[test]
fn a_native_that_runs_out_of_memory_ends_its_process() {
    each_way(&NATIVES, "hoard()", |rig| {
        assert_eq!(rig.settle(), Status::Ended(rig.app, Err(motevm::Failure::OutOfMemory)));
    });
}

#[test]
fn reading_through_a_long_prototype_chain_costs_few_reductions() {
    fn read(_: &mut Bench, scope: &mut Scope, object: Value) -> Result<Value> {
        scope.get(object, "deep")
    }
    static READER: [Module<Bench>; 1] = [Module::globals(&[native!(read)])];
    let text = "let object = { deep: 7 };
        for (let count = 0; count < 40; count++) object = Object.create(object);
        console.log(read(object));";
    each_way(&READER, text, |rig| {
        rig.finishes_with("7\n");
        assert!(rig.vm.statistics().reductions < u64::from(crate::PLENTY));
    });
}
