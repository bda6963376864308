//! What small programs cost a chip: RAM, flash and native stack.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use mote_bench::ROOT;
use mote_bench::firmware::Firmware;
use mote_bench::mote::Mote;
use mote_bench::octane::{Length, Program};

/// In its least RAM, a program's instructions would mostly be the collector's.
const FIRMWARE_RAM: u32 = 128 << 10;

pub fn report(
    mote: &Mote,
    firmware: Option<&Firmware>,
    programs: &[Program],
    octane: &Path,
    folder: &Path,
) -> Result<()> {
    let hello = Path::new(ROOT).join("examples/hello.js");
    let mut cases = vec![("Hello", fs::read_to_string(hello.with_extension("out"))?, hello)];
    for program in programs.iter().filter(|program| program.small) {
        let script = program.write(octane, Length::OneIteration, folder)?;
        cases.push((program.name, program.expected(), script));
    }

    println!("\nOne iteration from a stripped package, in bytes.\n");
    print!("{:14}{:>12}{:>12}", "", "Least RAM", "Package");
    if firmware.is_some() {
        print!(
            "{:>16}{:>28}",
            "Native stack",
            format!("Instructions in {} KiB", FIRMWARE_RAM >> 10)
        );
    }
    println!();

    let package = folder.join("app.mote");
    for (name, expected, script) in cases {
        mote.build(&script, &package).context(name)?;
        let least = mote.least_memory(&package, &expected).context(name)?;
        print!("{name:14}{least:12}{:12}", fs::metadata(&package)?.len());
        if let Some(firmware) = firmware {
            let report = firmware.run(&package, FIRMWARE_RAM).context(name)?;
            let output = report.outcome.succeeded().context(name)?.output;
            ensure!(output == expected, "{name} printed {output:?} on the firmware");
            print!("{:16}{:28}", report.stack_bytes, report.instructions);
        }
        println!();
    }
    if let Some(firmware) = firmware {
        println!("\nThe firmware takes {} bytes of flash.", firmware.flash_bytes()?);
    }
    Ok(())
}
