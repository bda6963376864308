//! Wherever a program spins, the firmware gets the processor back.

use std::path::Path;

use motevm::{App, Options, Status, Vm};

use crate::support::{self, Recorder};

#[test]
fn an_endless_loop_yields_wherever_it_is() {
    for caller in [
        "spin()",
        "[2, 1].sort(spin)",
        "Object.defineProperty({}, 'x', { get: spin }).x",
        "Object.defineProperty({}, 'x', { set: spin }).x = 1",
        "({ valueOf: spin }) + 1",
        "JSON.stringify({ toJSON: spin })",
        "'a'.replace(/a/, spin)",
        "new Set({ [Symbol.iterator]: spin })",
        "Promise.resolve().then(spin)",
    ] {
        let text = format!("function spin() {{ console.log('in'); for (;;) {{}} }}\n{caller};");
        assert_keeps_yielding(text);
    }
}

#[test]
fn a_long_built_in_yields() {
    for work in ["/^(a+)+$/.test('a'.repeat(60) + '!')", "[].includes.call({ length: 2 ** 53 }, 1)"]
    {
        assert_keeps_yielding(format!("console.log('in'); {work};"));
    }
}

/// Reductions are charged for all the work that is done, so a slice that spends few did little.
#[test]
fn no_slice_is_long_however_large_the_data() {
    let text =
        include_str!("../../../../tests/js/engine/long-work.js").replace("= 1500;", "= 100000;");
    let bytes = support::package(Path::new("long-work.js"), text).unwrap();
    let mut memory = vec![0; 1 << 25];
    let mut vm = Vm::new(&mut memory, Options::default()).unwrap();
    vm.load(&bytes).unwrap();
    let mut board = Recorder::default();
    loop {
        let before = vm.statistics();
        let status = vm.step(&mut board, 100);
        let spent = vm.statistics().reductions - before.reductions;
        assert!(
            spent < 600 || vm.statistics().collections > before.collections,
            "{spent} after {}",
            board.output
        );
        if status != Status::Ready {
            assert_eq!((status, board.errors.as_str()), (Status::Ended(App(0), Ok(())), ""));
            return assert!(!board.output.contains("false"), "{}", board.output);
        }
    }
}

fn assert_keeps_yielding(text: String) {
    let bytes = support::package(Path::new("spin.js"), text.clone()).unwrap();
    let mut memory = vec![0; 8192];
    let mut vm = Vm::new(&mut memory, Options::default()).unwrap();
    vm.load(&bytes).unwrap();
    let mut board = Recorder::default();
    for _ in 0..200 {
        assert_eq!(vm.step(&mut board, 100), Status::Ready, "{text}\n{}", board.errors);
    }
    assert_eq!(board.output, "in\n", "{text}");
}
