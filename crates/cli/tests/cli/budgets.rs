//! The check of the budgets can fail. .ci/run makes it on the committed ones.

use std::fs;

use mote_bench::budgets;
use mote_bench::workload::Workload;
use toml::Table;

use crate::{Folder, mote};

#[test]
#[ignore = "needs every firmware image"]
fn new_budgets_are_met_and_whatever_passes_one_is_named() {
    let folder = Folder::with(&[]);
    let (file, workloads) = (folder.path("budgets.toml"), [Workload::hello().unwrap()]);
    budgets::update(&mote(), &workloads, &file).unwrap();
    budgets::check(&mote(), &workloads, &file).unwrap();

    let mut tables: Table = fs::read_to_string(&file).unwrap().parse().unwrap();
    for (table, name) in [("flash", "runner-lean"), ("package", "Hello"), ("ram", "Hello")] {
        let budget = &mut tables[table][name];
        *budget = (budget.as_integer().unwrap() * 9 / 10).into();
    }
    let flash = tables["flash"].as_table_mut().unwrap();
    let budget = flash.remove("runner-full").unwrap();
    flash.insert("runner-fool".into(), budget);
    fs::write(&file, tables.to_string()).unwrap();

    let message = budgets::check(&mote(), &workloads, &file).unwrap_err().to_string();
    let problems = Vec::from_iter(message.lines().filter_map(|line| line.strip_prefix("  ")));
    let expected = [
        "flash.runner-full has no budget",
        "flash.runner-lean takes ",
        "package.Hello takes ",
        "ram.Hello takes ",
        "flash.runner-fool is not measured",
    ];
    assert_eq!(problems.len(), expected.len(), "{message}");
    assert!(
        problems.iter().zip(expected).all(|(line, start)| line.starts_with(start)),
        "{message}"
    );
}
