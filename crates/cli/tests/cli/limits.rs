//! Programs that meet the end of their memory.

use crate::{Expect, Folder, HELLO, run};

#[test]
fn hello_runs_in_2560_bytes() {
    run("--memory 2560", HELLO).prints("Hello, world!\n");
}

#[test]
fn any_smaller_memory_gives_hello_or_out_of_memory() {
    let folder = Folder::with_package(HELLO);
    for size in (1..2560).step_by(37) {
        let outcome = folder.mote(&format!("run --memory {size} app.mote"));
        match outcome.status {
            Some(0) => outcome.prints("Hello, world!\n"),
            _ => outcome.fails(1, &["out of memory"]),
        }
    }
}

#[test]
fn runaway_recursion_is_a_catchable_range_error() {
    for dive in [
        "function dive() { return 1 + dive(); }",
        "function dive() { return deep.x; } const deep = { get x() { return dive(); } };",
    ] {
        let text = format!("{dive} try {{ dive(); }} catch (error) {{ console.log(error.name); }}");
        for memory in ["1G", "4k"] {
            run(&format!("--memory {memory}"), &text).prints("RangeError\n");
        }
    }
    run("", "(function dive() { dive(); })();").fails(1, &["RangeError", "dive", "app.js:1"]);
}

#[test]
fn endless_allocation_is_a_clean_error() {
    for text in [
        "for (let list = null; ; ) list = { list };",
        "for (const all = []; ; ) all.push([]);",
        "for (let text = ''; ; ) text += 'more';",
        "for (const map = new Map(); ; ) map.set(map.size, 0);",
    ] {
        for memory in ["4k", "1M"] {
            let outcome = run(&format!("--memory {memory}"), &format!("console.log('go'); {text}"));
            outcome.fails(1, &["out of memory"]);
            assert_eq!(outcome.output, "go\n");
        }
    }
}

#[test]
fn the_smaller_of_the_quota_and_the_memory_holds() {
    let folder = Folder::with(&[("app.js", "console.log(new Uint8Array(20000).length);")]);
    folder.mote("build app.js -o small.mote --memory 8k").prints("");
    folder.mote("build app.js -o large.mote --memory 64k").prints("");
    folder.mote("run small.mote").fails(1, &["out of memory", "quota of 8192 bytes"]);
    folder.mote("run large.mote").prints("20000\n");
    folder.mote("run large.mote --memory 8k").fails(1, &["out of memory in 8192 bytes"]);
}

#[test]
fn a_generator_with_no_stack_to_resume_on_is_not_lost() {
    for memory in ["32k", "64M"] {
        run(&format!("--memory {memory}"), include_str!("resuming-too-deep.js"))
            .prints("{ value: 'first', done: false } 26\nfirst 26\nanswered\n");
    }
}
