//! The most flash and RAM that things may take, and the check that they take no more.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::ROOT;
use crate::firmware::Firmware;
use crate::mote::{Mote, WORD};
use crate::workload::Workload;

const PREAMBLE: &str = "\
# The most that each may take, in bytes. `mote-bench budgets` checks them, and its option --update
# rewrites this file. docs/testing.md says what is measured.
";

/// What an update adds to each figure.
const SLACK_PERCENT: u32 = 1;

pub fn committed() -> PathBuf {
    Path::new(ROOT).join("bench/budgets.toml")
}

/// Something that has a budget, which is `name` in the file's `table`.
struct Item {
    table: &'static str,
    name: &'static str,
    figure: Figure,
}

enum Figure {
    Bytes(u32),
    LeastRam { package: PathBuf, expected: String },
}

impl Figure {
    fn measure(&self, mote: &Mote) -> Result<u32> {
        match self {
            Figure::Bytes(bytes) => Ok(*bytes),
            Figure::LeastRam { package, expected } => mote.least_memory(package, expected),
        }
    }

    /// This takes one run, where measuring takes a bisection.
    fn is_within(&self, mote: &Mote, budget: u32) -> Result<bool> {
        match self {
            Figure::Bytes(bytes) => Ok(*bytes <= budget),
            Figure::LeastRam { package, expected } => mote.fits(package, expected, budget),
        }
    }
}

/// In the file's order. The packages are written into `folder`.
fn items(mote: &Mote, workloads: &[Workload], folder: &Path) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    for (name, firmware) in Firmware::all() {
        let figure = Figure::Bytes(firmware?.flash_bytes()?.try_into()?);
        items.push(Item { table: "flash", name, figure });
    }
    for workload in workloads {
        let package = workload.package(mote, folder)?;
        let (name, expected) = (workload.name, workload.expected.clone());
        let figure = Figure::Bytes(fs::metadata(&package)?.len().try_into()?);
        items.push(Item { table: "package", name, figure });
        items.push(Item { table: "ram", name, figure: Figure::LeastRam { package, expected } });
    }
    items.sort_by_key(|item| item.table);
    Ok(items)
}

/// The error lists everything that is over its budget, has none, or has one but does not exist.
pub fn check(mote: &Mote, workloads: &[Workload], file: &Path) -> Result<()> {
    let context = || format!("cannot read {}", file.display());
    let mut tables: BTreeMap<String, BTreeMap<String, u32>> =
        toml::from_str(&fs::read_to_string(file).with_context(context)?).with_context(context)?;

    let (folder, mut problems) = (tempfile::tempdir()?, Vec::new());
    for Item { table, name, figure } in items(mote, workloads, folder.path())? {
        let budget = tables.get_mut(table).and_then(|budgets| budgets.remove(name));
        let problem = match budget {
            Some(budget) if figure.is_within(mote, budget)? => continue,
            Some(budget) => match figure.measure(mote).context(name)? {
                bytes if bytes > budget => {
                    format!("takes {bytes} bytes, {} over its budget of {budget}", bytes - budget)
                }
                bytes => format!("fails in its budget of {budget} bytes, though not in {bytes}"),
            },
            None => "has no budget".to_owned(),
        };
        problems.push(format!("{table}.{name} {problem}"));
    }
    for (table, budgets) in tables {
        problems.extend(budgets.keys().map(|name| format!("{table}.{name} is not measured")));
    }
    ensure!(
        problems.is_empty(),
        "the budgets are not met:\n  {}\nIf that is meant, run `mote-bench budgets --update`.",
        problems.join("\n  ")
    );
    Ok(())
}

/// Rewrites the file from today's figures.
pub fn update(mote: &Mote, workloads: &[Workload], file: &Path) -> Result<()> {
    let (folder, mut text) = (tempfile::tempdir()?, PREAMBLE.to_owned());
    for items in
        items(mote, workloads, folder.path())?.chunk_by(|one, next| one.table == next.table)
    {
        text += &format!("\n[{}]\n", items[0].table);
        for Item { name, figure, .. } in items {
            let bytes = figure.measure(mote).context(*name)?;
            let budget = (bytes + bytes * SLACK_PERCENT / 100).next_multiple_of(WORD);
            text += &format!("{name} = {budget}\n");
        }
    }
    fs::write(file, text).with_context(|| format!("cannot write {}", file.display()))
}
