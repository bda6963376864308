//! The firmware for the mps2-an386 board, run under QEMU.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use object::read::elf::ElfFile32;
use object::{LittleEndian, Object, ObjectSegment};

use crate::ROOT;
use crate::emulator::Board;
use crate::process::{self, Outcome};

/// These are the addresses in the board's memory.x.
const BUFFER_SIZE_ADDRESS: u32 = 0x000f_fffc;
const PACKAGE_ADDRESS: u32 = 0x0010_0000;

#[derive(Clone, Debug)]
pub struct Firmware(PathBuf);

#[derive(Clone, Debug)]
pub struct Report {
    pub outcome: Outcome,
    pub stack_bytes: u64,
    pub instructions: u64,
}

impl Firmware {
    pub fn at(elf: PathBuf) -> Result<Self> {
        ensure!(elf.is_file(), "there is no firmware at {}: see docs/firmware.md", elf.display());
        Ok(Firmware(elf))
    }

    /// The runner that `cargo build --release` leaves in the board's folder.
    pub fn built() -> Result<Self> {
        Self::built_in("target")
    }

    /// The runner with JavaScript's full profile, and neither its fast loop nor Erlang.
    fn built_full() -> Result<Self> {
        Self::built_in("target/full")
    }

    pub fn built_lean() -> Result<Self> {
        Self::built_in("target/lean")
    }

    /// The runner with only the Erlang engine.
    pub fn built_beam() -> Result<Self> {
        Self::built_in("target/beam")
    }

    fn built_in(target: &str) -> Result<Self> {
        let target = Path::new(ROOT).join("boards/mps2-an386").join(target);
        Self::at(target.join("thumbv7em-none-eabihf/release/mote-mps2-an386"))
    }

    /// Every image that .ci/run builds, by name.
    pub fn all() -> [(&'static str, Result<Self>); 8] {
        [
            ("runner-full", Self::built_full()),
            ("runner-lean", Self::built_lean()),
            ("runner-beam", Self::built_beam()),
            ("runner-full-beam", Self::built()),
            ("mps2-device", Board::MPS2.firmware()),
            ("microbit-device", Board::MICROBIT.firmware()),
            ("microbit-card", Board::MICROBIT_CARD.firmware()),
            ("microbit-card-crypto", Board::MICROBIT_CRYPTO.firmware()),
        ]
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Code, constants and the first values of statics.
    pub fn flash_bytes(&self) -> Result<u64> {
        let bytes = fs::read(&self.0)?;
        let elf =
            ElfFile32::<LittleEndian>::parse(&*bytes).context("the firmware is not an ELF")?;
        Ok(elf.segments().map(|segment| segment.file_range().1).sum())
    }

    pub fn run(&self, package: &Path, memory: u32) -> Result<Report> {
        let package = package.to_string_lossy().replace(',', ",,");
        let mut qemu = Command::new("qemu-system-arm");
        qemu.args(["-M", "mps2-an386", "-display", "none", "-monitor", "none"])
            .args(["-serial", "stdio", "-serial", "file:/dev/stderr", "-semihosting"])
            .args(["-icount", "shift=0,sleep=off", "-device"])
            .arg(format!("loader,addr={PACKAGE_ADDRESS},file={package},force-raw=on"))
            .arg("-device")
            .arg(format!("loader,addr={BUFFER_SIZE_ADDRESS},data={memory},data-len=4"))
            .arg("-kernel")
            .arg(&self.0);
        let outcome = process::run(&mut qemu)?;
        let figure = |label: &str| {
            let line = outcome.errors.lines().rev().find_map(|line| line.strip_prefix(label));
            line.and_then(|figure| figure.parse().ok())
                .with_context(|| format!("the firmware gave no report: {}", outcome.errors))
        };
        let (stack_bytes, instructions) = (figure("stack bytes: ")?, figure("instructions: ")?);
        Ok(Report { outcome, stack_bytes, instructions })
    }
}
