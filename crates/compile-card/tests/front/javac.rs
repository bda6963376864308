//! Holds the tables to javac's verdicts.

use std::fs;
use std::process::Command;

use crate::cases::TABLES;

#[test]
#[ignore = "needs a JDK"]
fn javac_agrees_with_the_tables() {
    let root = tempfile::tempdir().unwrap();
    let cases = TABLES
        .iter()
        .flat_map(|table| table.cases().into_iter().map(|case| (case, table.javac_accepts)));
    let cases = Vec::from_iter(cases);
    let mut java = Command::new("java");
    // It does not run for long enough to repay the slower compiler, or a collector with threads.
    java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]);
    java.current_dir(env!("CARGO_MANIFEST_DIR")).args(["tests/front/Verdicts.java", "library"]);
    for (index, (case, _)) in cases.iter().enumerate() {
        let folder = root.path().join(index.to_string());
        for file in &case.files {
            let path = folder.join(&file.name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, &file.text).unwrap();
        }
        java.arg(folder);
    }
    let output = java.output().unwrap();
    let verdicts = String::from_utf8(output.stdout).unwrap();
    assert_eq!(
        verdicts.lines().count(),
        cases.len(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let disputed = cases
        .iter()
        .zip(verdicts.lines())
        .filter(|((_, accepts), verdict)| *accepts != (*verdict == "ok"));
    let disputed = String::from_iter(
        disputed.map(|((case, _), verdict)| format!("{}\n    {verdict}\n", case.text)),
    );
    assert!(disputed.is_empty(), "\n{disputed}");
}
