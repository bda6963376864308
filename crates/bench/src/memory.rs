//! What small programs cost a chip: RAM, and flash for the package.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use mote_bench::mote::Mote;
use mote_bench::workload::Workload;

use crate::selection::Selection;

pub fn report(mote: &Mote, selection: &Selection) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let workloads = selection.small(folder)?;
    println!("One iteration from a stripped package, in bytes.\n");
    println!("{:14}{:>12}{:>12}", "", "Least RAM", "Package");
    for workload in workloads {
        let package = workload.package(mote, folder)?;
        let least = mote.least_memory(&package, &workload.expected).context(workload.name)?;
        println!("{:14}{least:12}{:12}", workload.name, fs::metadata(&package)?.len());
    }
    println!("\nAn object {{x, y}}: {:.1} bytes", point_bytes(mote, folder)?);
    Ok(())
}

/// What each further object adds to the least RAM, the collector's marks included. The array that
/// holds them keeps one size, so its slots are not counted.
fn point_bytes(mote: &Mote, folder: &Path) -> Result<f64> {
    const FEW: u32 = 4000;
    const MANY: u32 = 8000;
    let least = |count: u32| {
        let (script, expected) = (folder.join("points.js"), format!("{count}\n"));
        let text = format!(
            "const points = new Array({MANY}).fill(null);
             for (let i = 0; i < {count}; i++) points[i] = {{ x: i, y: i + 1 }};
             console.log(points[{count} - 1].y);"
        );
        fs::write(&script, text)?;
        let workload = Workload { name: "points", script, expected };
        mote.least_memory(&workload.package(mote, folder)?, &workload.expected)
    };
    Ok(f64::from(least(MANY)? - least(FEW)?) / f64::from(MANY - FEW))
}
