//! The modules that the library and the firmware supply.

use mote_package::Package;

use crate::{build_folder, listing, refusal, run_package, unit};

/// The instructions that load a helper's arguments and call it, without their offsets and registers.
fn helper_calls(package: &[u8], helper: &str) -> Vec<String> {
    let listing = listing(package);
    let (mut loaded, mut calls) = (std::collections::HashMap::new(), Vec::new());
    for line in listing.lines() {
        match Vec::from_iter(line.split([' ', ',', '[', ']']).filter(|it| !it.is_empty()))[..] {
            [_, "LoadByte" | "LoadKey", register, value] => _ = loaded.insert(register, value),
            [_, "CallLibrary", _, name, ref arguments @ ..] if name == helper => {
                calls.push(Vec::from_iter(arguments.iter().map(|it| loaded[it])).join(" "));
            }
            _ => {}
        }
    }
    calls
}

#[test]
fn a_built_in_export_is_asked_for_by_number_and_takes_no_slot() {
    let app = "import { send as post } from 'mote:process'; import { Pin, remove } from './kit.js';
        import * as process from 'mote:process';
        globalThis.all = () => [post, Pin, remove, process.self()];";
    let kit = "export { default as Pin } from 'embedded:io/digital'; export * from 'mote:store';";
    let package = build_folder(&[("app.js", app), ("kit.js", kit)]).unwrap();
    assert_eq!(helper_calls(&package, "builtinExport"), ["0 2", "2 0", "8 2", "0 1"]);
    assert!(unit(&package).globals.is_empty());
}

#[test]
fn every_way_to_a_built_in_module_gives_one_namespace() {
    let app = "import * as direct from 'mote:supervisor'; import required from './required.cjs';
        import { supervise } from 'mote:supervisor';
        const late = await import('mote:supervisor');
        console.log(Object.keys(direct), direct === required, direct === late, late.supervise === supervise);
        try { supervise = 1; } catch (error) { console.log(error.name); }";
    let required = "module.exports = require('mote:supervisor');";
    let package = build_folder(&[("app.js", app), ("required.cjs", required)]).unwrap();
    assert_eq!(run_package(&package), "[ 'supervise' ] true true true\nTypeError");
}

#[test]
fn a_native_export_is_asked_for_by_name_and_its_module_is_in_the_manifest() {
    let app = "import { tune, unused } from 'native:radio'; import * as led from 'native:led';
        import './clock.cjs'; globalThis.all = () => [tune, led];";
    let package =
        build_folder(&[("app.js", app), ("clock.cjs", "require('native:clock');")]).unwrap();
    assert_eq!(Package::parse(&package).unwrap().manifest().unwrap().natives.0, "clock led radio");
    let calls = helper_calls(&package, "nativeExport");
    assert_eq!(calls.len(), 3, "{calls:?}");
    assert_eq!(calls[0], r#""radio" "tune""#);
}

#[test]
fn what_the_runtime_cannot_supply_is_refused() {
    for (text, part) in [
        (
            "import { spwan } from 'mote:process';",
            "no export named 'spwan': it exports spawn, self",
        ),
        ("export { Digital } from 'embedded:io/digital';", "'Digital': it exports default"),
        ("import 'mote:natives';", "the built-in modules are mote:process, mote:supervisor"),
        ("require('embedded:io/can');", "Cannot find the module 'embedded:io/can'"),
        ("import 'native:two words';", "a native module's name is letters"),
        ("export * from 'native:radio';", "Only the firmware knows a native module's exports"),
    ] {
        let message = refusal(text);
        assert!(message.contains(part), "{message}");
    }
}
