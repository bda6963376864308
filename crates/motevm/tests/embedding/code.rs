//! `mote:code`.

use mote_compile_js::compile_line;
use mote_package::{Engine, Manifest, Names};
use motevm::{Options, Vm};

use crate::{Bench, Rig, package_with};

/// Each holds on to its guest in one way only, while others come and go around it.
const HOLDERS: [&str; 5] = [
    "let text = '1 string'",
    "let closure = () => 2",
    "let suspended = (function* () { yield 0; yield 3 })(); suspended.next()",
    "let named = { aName: 4 }",
    "churn(); churn(); console.log('5 running')",
];

#[test]
fn a_guest_is_kept_while_anything_refers_to_it() {
    let unit = |text: &str| format!("Uint8Array.from({:?})", compile_line(text).unwrap().unit);
    let [short, long] =
        ["1".to_owned(), format!("'{}'.length", "-".repeat(300))].map(|it| unit(&it));
    let last = unit("console.log(text, closure(), suspended.next().value, named)");
    let holders = String::from_iter(HOLDERS.map(|it| format!("run({}); churn();", unit(it))));
    let text = format!(
        "import {{ run }} from 'mote:code';
        const short = {short}, long = {long};
        globalThis.churn = () => [long, short, short, long].forEach((it) => run(it));
        {holders} run({last});"
    );
    let manifest =
        Manifest { capabilities: Names("code"), ..Manifest::new("test", Engine::JavaScript) };
    let package = package_with(manifest, &text);
    for (stress, slice) in [(false, 1000), (true, 1000), (false, 1)] {
        let mut memory = vec![u64::MAX; 1 << 11];
        let mut vm = Vm::new(&mut memory, Options::default().stress(stress)).unwrap();
        let app = vm.load(&package).unwrap();
        Rig { vm, board: Bench::default(), app, slice }
            .finishes_with("5 running\n1 string 2 3 { aName: 4 }\n");
    }
}
