//! The check of the budgets can fail. .ci/run makes it on the committed ones.

use std::fs;

use mote_bench::budgets;
use toml::Table;

use crate::{Folder, mote};

#[test]
#[ignore = "needs Octane and every firmware image"]
fn new_budgets_are_met_and_whatever_passes_one_is_named() {
    let folder = Folder::with(&[]);
    let file = folder.path("budgets.toml");
    budgets::update(&mote(), &file).unwrap();
    budgets::check(&mote(), &file).unwrap();

    let mut tables: Table = fs::read_to_string(&file).unwrap().parse().unwrap();
    let lowered = [("flash", "runner-lean"), ("package", "Crypto"), ("ram", "Richards")];
    for (table, name) in lowered {
        let budget = &mut tables[table][name];
        *budget = (budget.as_integer().unwrap() * 98 / 100).into();
    }
    let ram = tables["ram"].as_table_mut().unwrap();
    let budget = ram.remove("Hello").unwrap();
    ram.insert("Goodbye".into(), budget);
    fs::write(&file, tables.to_string()).unwrap();

    let message = budgets::check(&mote(), &file).unwrap_err().to_string();
    let problems = Vec::from_iter(message.lines().filter_map(|line| line.strip_prefix("  ")));
    let expected = [
        "flash.runner-lean takes ",
        "package.Crypto takes ",
        "ram.Hello has no budget",
        "ram.Richards takes ",
        "ram.Goodbye is not measured",
    ];
    assert_eq!(problems.len(), expected.len(), "{message}");
    assert!(
        problems.iter().zip(expected).all(|(line, start)| line.starts_with(start)),
        "{message}"
    );
}
