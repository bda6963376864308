//! What processes cost: memory when idle, instructions for a message, and lateness for a timer.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::firmware::Firmware;
use crate::mote::Mote;
use crate::{ROOT, process};

/// Under `-icount shift=0`, QEMU runs one instruction in each nanosecond.
const INSTRUCTIONS_PER_MICRO: u64 = 1000;

fn source(name: &str) -> PathBuf {
    Path::new(ROOT).join("bench/processes").join(name)
}

/// A package that passes a message `laps` times around a ring, and prints that number.
pub fn ring(mote: &Mote, folder: &Path, processes: u32, laps: u32) -> Result<PathBuf> {
    let (sizes, package) = (folder.join("sizes.js"), folder.join("ring.mote"));
    fs::write(&sizes, format!("const PROCESSES = {processes}, LAPS = {laps};"))?;
    let mut build = Command::new(&mote.0);
    build.args(["build", "--strip", "-o"]).args([&package, &sizes, &source("ring.js")]);
    process::run(&mut build)?.succeeded().map(|_| package)
}

/// What each further process adds to the least RAM of a ring.
pub fn idle_bytes(mote: &Mote, folder: &Path) -> Result<u32> {
    let least = |processes| mote.least_memory(&ring(mote, folder, processes, 1)?, "1\n");
    Ok((least(200)? - least(100)?).div_ceil(100))
}

/// The most instructions that a timer was late by. Only the process that leaks may have died.
pub fn lateness(mote: &Mote, firmware: &Firmware, folder: &Path) -> Result<u64> {
    let package = folder.join("latency.mote");
    mote.build(&source("latency.js"), &package)?;
    let output = firmware.run(&package, 128 << 10)?.outcome.succeeded()?.output;
    let micros = output.strip_suffix(" true out of memory\n").with_context(|| output.clone())?;
    Ok(micros.parse::<u64>()? * INSTRUCTIONS_PER_MICRO)
}

/// Counted by valgrind, as what 100,000 more messages add to a run.
fn instructions_per_message(mote: &Mote, folder: &Path, processes: u32) -> Result<u64> {
    const MESSAGES: u32 = 100_000;
    let count = |laps| {
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]);
        valgrind.arg(&mote.0).arg("run").arg(ring(mote, folder, processes, laps)?);
        let outcome = process::run(&mut valgrind)?.succeeded()?;
        ensure!(outcome.output == format!("{laps}\n"), "the ring printed {}", outcome.output);
        let (_, figure) = outcome.errors.split_once("refs:").context("valgrind gave no count")?;
        Ok(figure.trim().replace(',', "").parse::<u64>()?)
    };
    Ok((count(1 + MESSAGES / processes)? - count(1)?) / u64::from(MESSAGES))
}

pub fn report(mote: &Mote, firmware: Option<&Firmware>) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    println!("An idle process: {} bytes", idle_bytes(mote, folder)?);
    let least = mote.least_memory(&ring(mote, folder, 50, 10)?, "10\n")?;
    println!("A ring of 50: {least} bytes");
    if let Some(firmware) = firmware {
        println!("A timer's worst lateness: {} instructions", lateness(mote, firmware, folder)?);
    }
    let few = instructions_per_message(mote, folder, 100)?;
    println!("A message among 100: {few} instructions");
    let many = instructions_per_message(mote, folder, 100_000)?;
    println!("Among 100,000: {many}, or {:.2} times as many", many as f64 / few as f64);
    Ok(())
}
