//! Where `eval` works, and the memory that its code takes.

use crate::{Expect, Folder, run};

#[test]
fn a_package_has_no_compiler() {
    for call in ["eval('1')", "(0, eval)('1')", "Function('')", "(async () => {}).constructor()"] {
        let folder = Folder::with_package(&format!("{call}; console.log(eval(2));"));
        folder.mote("run app.js").prints("2\n");
        folder.mote("run app.mote").fails(1, &["EvalError"]);
    }
}

#[test]
fn repeating_a_text_takes_no_more_memory() {
    let text = "let sum = 0; for (let i = 0; i < 2000; i++) eval('sum += i'); console.log(sum);";
    run("--memory 4k", text).prints("1999000\n");
}

#[test]
fn earlier_code_outlasts_the_growth_of_its_area() {
    let text = "const all = [];
        for (let i = 0; i < 300; i++) all.push((0, eval)(`() => ['n${i}', ${i}.5]`));
        console.log(all.every((get, i) => get().join() === `n${i},${i}.5`));";
    run("--memory 128k", text).prints("true\n");
}

#[test]
fn endless_new_code_runs_out_of_memory() {
    run("--memory 8k", "for (let i = 0; ; i++) eval(`${i}`);").fails(1, &["out of memory"]);
}

#[test]
fn a_trace_shows_the_line_in_the_text() {
    run("", "eval('\\nfunction fail() { null.x; }\\nfail()');")
        .fails(1, &["TypeError", "fail (<eval>:2)", "<eval>:3", "app.js:1"]);
}
