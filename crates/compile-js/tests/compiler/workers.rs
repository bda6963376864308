//! The files that `spawn` names, and their entry functions.

use mote_isa::js::{Function, FunctionKind, Opcode, Prologue, Unit};
use mote_package::write::PackageWriter;
use mote_package::{Package, Section};

use crate::{build_folder, run_package, unit};

const IMPORT: &str = "import { spawn } from 'mote:process';";

/// A copy of the package whose first process starts with the function at `index`.
fn starting_at(bytes: &[u8], index: usize) -> Vec<u8> {
    let (package, unit) = (Package::parse(bytes).unwrap(), unit(bytes));
    let mut code = unit.code[..unit.code.len() - Unit::PADDING].to_vec();
    let start =
        Function { offset: code.len() as u32, ..unit.function(unit.functions.len() - 1).unwrap() };
    let prologue = Prologue::from_bytes([Prologue::LEAST_FRAME_SIZE, 0, 0, 0]);
    code.extend(prologue.to_bytes());
    Opcode::NewClosure.encode(&[3, index as i32, 2], &mut code).unwrap();
    Opcode::Call.encode(&[3, 3], &mut code).unwrap();
    Opcode::Return.encode(&[3], &mut code).unwrap();
    code.extend([0; Unit::PADDING]);
    let mut copy = PackageWriter::default();
    for section in Section::ALL {
        copy.set(
            section,
            match section {
                Section::Code => code.clone(),
                Section::Functions => [package.section(section), &start.to_bytes()].concat(),
                _ => package.section(section).to_vec(),
            },
        );
    }
    copy.finish()
}

/// What the first process prints, and then what each worker would, in the order of their text.
fn outputs(files: &[(&str, &str)]) -> Vec<String> {
    let package = build_folder(files).unwrap();
    let unit = unit(&package);
    let is_entry = |&index: &usize| unit.function(index).unwrap().kind == FunctionKind::Entry;
    let entries = (0..unit.functions.len()).filter(is_entry);
    let mut outputs =
        Vec::from_iter(entries.map(|index| run_package(&starting_at(&package, index))));
    outputs.sort();
    outputs.insert(0, run_package(&package));
    outputs
}

#[test]
fn a_worker_runs_only_what_it_reaches() {
    let app = format!(
        "{IMPORT} import {{ next }} from './count.js'; import './main-only.js';
         globalThis.start = () => [spawn('./a.js'), spawn(`./b.cjs`, {{}}), spawn('./c.ts'), spawn('./a.js')];
         console.log('main', next(), next());"
    );
    let count = "console.log('count'); let n = 0; export function next() { return ++n; }";
    let outputs = outputs(&[
        ("app.js", &app),
        ("count.js", count),
        ("main-only.js", "console.log('main only');"),
        ("a.js", "import { next } from './count.js'; await 0; console.log('a', next());"),
        ("b.cjs", "console.log('b', require('./count.js').next());"),
        ("c.ts", "const c: string = 'c'; console.log(c);"),
    ]);
    assert_eq!(outputs, ["count\nmain only\nmain 1 2", "c", "count\na 1", "count\nb 1"]);
}

#[test]
fn a_worker_may_spawn_itself_and_the_main_module() {
    let start = "globalThis.start = () => [spawn('./app.js'), spawn('./worker.js')];";
    let app = format!("{IMPORT} {start} console.log('app', await import.meta.main);");
    let worker = format!("{IMPORT} {start} console.log('worker', import.meta.main);");
    assert_eq!(
        outputs(&[("app.js", &app), ("worker.js", &worker)]),
        ["app true", "app false", "worker false"]
    );
}

#[test]
fn each_process_enters_a_cycle_from_its_own_side() {
    let app = format!("{IMPORT} import './a.js'; globalThis.start = () => spawn('./b.js');");
    let half = |own, other| {
        format!(
            "import {{ {other} }} from './{other}.js'; export const {own} = [];
             try {{ console.log('{own}', {other}); }} catch (error) {{ console.log(error.message); }}"
        )
    };
    let early = |name| format!("Cannot access '{name}' before initialization");
    assert_eq!(
        outputs(&[("app.js", &app), ("a.js", &half("a", "b")), ("b.js", &half("b", "a"))]),
        [early("a") + "\na []", early("b") + "\nb []"]
    );
}

#[test]
fn spawn_is_found_however_it_is_imported() {
    for (name, text) in [
        ("app.js", "import * as p from 'mote:process'; globalThis.f = () => p.spawn('./w.js');"),
        ("app.js", "import { start } from './kit.js'; globalThis.f = () => start('./w.js');"),
        (
            "app.js",
            "const { spawn } = await import('mote:process'); globalThis.f = () => spawn('./w.js');",
        ),
        ("app.cjs", "const p = require('mote:process'); exports.f = () => (0, p.spawn)('./w.js');"),
    ] {
        let kit = ("kit.js", "export { spawn as start } from 'mote:process';");
        assert_eq!(
            outputs(&[(name, text), kit, ("w.js", "console.log('w');")]),
            ["", "w"],
            "{text}"
        );
    }
}

#[test]
fn only_calls_of_the_real_spawn_that_can_run_bundle_a_file() {
    let app =
        format!("{IMPORT} import './kit.js'; ((spawn) => spawn('./absent.js'))(console.log);");
    let kit = format!("{IMPORT} export const unused = () => spawn('./w.js');");
    assert_eq!(outputs(&[("app.js", &app), ("kit.js", &kit), ("w.js", "")]), ["./absent.js"]);
}

#[test]
fn modules_that_never_meet_use_the_same_slots() {
    let module = |name| {
        format!(
            "import {{ both }} from './both.js'; let x = '{name}'; function f() {{ return x += both(); }} console.log(f());"
        )
    };
    let app = format!(
        "{IMPORT} {} globalThis.f = () => [spawn('./a.js'), spawn('./b.js')];",
        module("main")
    );
    let (a, b) = (module("a"), module("b"));
    let files = [
        ("app.js", &*app),
        ("a.js", &a),
        ("b.js", &b),
        ("both.js", "export const both = () => '!';"),
    ];
    assert_eq!(outputs(&files), ["main!", "a!", "b!"]);
    assert_eq!(unit(&build_folder(&files).unwrap()).globals.len(), 3);
}

#[test]
fn a_worker_that_cannot_be_bundled_is_refused() {
    for (call, part) in [
        ("spawn(globalThis.path)", "The first argument of `spawn` must be a literal path"),
        ("spawn()", "must be a literal path"),
        ("spawn('./absent.js')", "Cannot find the module './absent.js'"),
        ("spawn('./data.json')", "Cannot spawn './data.json', which is data"),
        ("spawn('./broken.js')", "has no export named 'absent'"),
    ] {
        let app = format!("{IMPORT} {call};");
        let broken = ("broken.js", "import { absent } from './app.js';");
        let error = build_folder(&[("app.js", &app), ("data.json", "1"), broken]).unwrap_err();
        assert!(error.to_string().contains(part), "{error}");
    }
}
