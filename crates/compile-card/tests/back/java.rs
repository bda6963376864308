//! Runs programs under javac and java.

use std::fs;
use std::process::Command;

const MAIN: &str = "class Main { public static void main(String[] names) throws Exception {
    for (String name : names) System.out.println(Class.forName(name).getDeclaredMethod(\"run\").invoke(null));
} }\n";

/// What `static int run()` gives in each of these classes.
pub fn run(source: &str, classes: impl IntoIterator<Item = String>) -> Vec<i32> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Main.java"), [MAIN, source].concat()).unwrap();
    let run = |command: &mut Command| {
        let output = command.current_dir(&folder).output().expect("a JDK should be installed");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    // Neither runs for long enough to repay the slower compiler, or a collector with threads.
    let quick = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms768m"];
    let options = ["-nowarn", "-g:none", "-proc:none", "Main.java"];
    run(Command::new("javac").args(quick.map(|it| format!("-J{it}"))).args(options));
    let results = run(Command::new("java").args(quick).arg("Main").args(classes));
    results.lines().map(|line| line.parse().unwrap()).collect()
}
