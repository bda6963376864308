//! The same packages on an emulated Cortex-M4. docs/firmware.md says how to build the image.

use mote_bench::firmware::{Firmware, Report};
use rayon::prelude::*;

use crate::octane::{RICHARDS, packaged};
use crate::support::Script;
use crate::{Expect, Folder, HELLO, mote};

const MOST_STACK_BYTES: u64 = 4096;

/// Runs the folder's app.mote.
#[track_caller]
fn on_chip(folder: &Folder, memory: u32) -> Report {
    on(&Firmware::built().unwrap(), folder, memory)
}

#[track_caller]
pub fn on(firmware: &Firmware, folder: &Folder, memory: u32) -> Report {
    let report = firmware.run(&folder.path("app.mote"), memory).unwrap();
    assert!((1..=MOST_STACK_BYTES).contains(&report.stack_bytes), "{report:#?}");
    report
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn the_scripts_print_what_they_do_on_the_computer() {
    let firmware = Firmware::built().unwrap();
    let needs_compiler = |script: &Script| script.name.starts_with("tests/js/eval/");
    check_scripts(&firmware, Script::all().into_iter().filter(|it| !needs_compiler(it)).collect());
    on(&firmware, &Folder::with_package("eval('1');"), 8192).outcome.fails(1, &["EvalError"]);
}

#[test]
#[ignore = "needs QEMU and the lean firmware"]
fn the_lean_image_runs_the_everyday_scripts_and_refuses_what_it_lacks() {
    let lean = Firmware::built_lean().unwrap();
    assert!(lean.flash_bytes().unwrap() < Firmware::built().unwrap().flash_bytes().unwrap());
    on(&lean, &Folder::with_package("/ж/i.test('');"), 8192).outcome.fails(3, &["lacks: unicode"]);
    check_scripts(&lean, crate::profiles::lean_scripts());
}

fn check_scripts(firmware: &Firmware, scripts: Vec<Script>) {
    let problem = |script: Script| {
        let folder = Folder::with(&[]);
        // Expected outputs are recorded with line tables, which `Mote::build` leaves out.
        let built = folder.command("build -o app.mote").arg(&script.path).status().unwrap();
        assert!(built.success(), "{}", script.name);
        let outcome = on(firmware, &folder, 16 << 20).outcome;
        let failure = (outcome.status != Some(0)).then_some(outcome.errors);
        Some(format!("{}: {}", script.name, failure.or(script.difference(&outcome.output))?))
    };
    let problems: Vec<_> = scripts.into_par_iter().filter_map(problem).collect();
    assert!(problems.is_empty(), "{}", problems.join("\n\n"));
}

#[test]
#[ignore = "needs QEMU, the firmware and Octane"]
fn richards_runs_in_9216_bytes() {
    let outcome = on_chip(&packaged(RICHARDS), 9216).outcome;
    assert_eq!(outcome.succeeded().unwrap().output, RICHARDS.expected());
}

#[test]
#[ignore = "needs QEMU, the firmware and Octane"]
fn the_least_ram_is_the_computer_s_to_the_byte() {
    let hello = (Folder::with_package(HELLO), "Hello, world!\n".to_owned());
    for (folder, expected) in [hello, (packaged(RICHARDS), RICHARDS.expected())] {
        let least = mote().least_memory(&folder.path("app.mote"), &expected).unwrap();
        assert_eq!(on_chip(&folder, least).outcome.succeeded().unwrap().output, expected);

        let [on_computer, on_chip] = [
            mote().run(&folder.path("app.mote"), least - 1).unwrap(),
            on_chip(&folder, least - 1).outcome,
        ];
        assert_eq!([on_computer.status, on_chip.status], [Some(1); 2]);
        assert_eq!(on_computer.output, on_chip.output);
    }
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn failures_have_the_command_s_statuses() {
    let uncaught = Folder::with_package("\nnull.x;");
    on_chip(&uncaught, 8192).outcome.fails(1, &["TypeError", "app.js:2", "status: 1"]);
    on_chip(&uncaught, 0).outcome.fails(2, &["buffer's size"]);

    let greedy = Folder::with_package("for (let list = null; ; ) list = { list };");
    on_chip(&greedy, 8192).outcome.fails(1, &["out of memory"]);

    let mut altered = greedy.read("app.mote");
    altered[40] ^= 1;
    greedy.write("app.mote", altered);
    on_chip(&greedy, 8192).outcome.fails(3, &["refused", "checksum"]);
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn the_clock_runs_past_its_counter_s_wrap_and_sleep_costs_no_instructions() {
    let text = "const start = Date.now();
        setTimeout(() => console.log(Math.round((Date.now() - start) / 100)), 200_000);";
    let report = on_chip(&Folder::with_package(text), 8192);
    assert_eq!(report.outcome.output, "2000\n");
    assert!((1000..10_000_000).contains(&report.instructions), "{report:#?}");
}
