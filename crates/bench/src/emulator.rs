//! A board's device image under QEMU, with its serial port on a pseudo-terminal.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::ROOT;
use crate::background::Background;
use crate::firmware::Firmware;

/// cortex-m-rt fills the stack with it at reset.
const PAINT: u8 = 0xcc;
/// Each board's stack lies at the start of its RAM.
const RAM: u32 = 0x2000_0000;

#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub machine: &'static str,
    image: &'static str,
}

impl Board {
    pub const MPS2: Board = Board {
        machine: "mps2-an386",
        image: "thumbv7em-none-eabihf/release/mote-mps2-an386-device",
    };
    pub const MICROBIT: Board =
        Board { machine: "microbit", image: "thumbv6m-none-eabi/release/mote-microbit" };
    /// With only the card engine, and no cryptography for its applets.
    pub const MICROBIT_CARD: Board =
        Board { machine: "microbit", image: "card/thumbv6m-none-eabi/release/mote-microbit" };
    pub const MICROBIT_CRYPTO: Board = Board {
        machine: "microbit",
        image: "card-crypto/thumbv6m-none-eabi/release/mote-microbit",
    };

    pub fn firmware(self) -> Result<Firmware> {
        Firmware::at(
            Path::new(ROOT).join("boards").join(self.machine).join("target").join(self.image),
        )
    }

    /// The secret key that .ci/run makes, and builds the images to trust.
    pub fn key() -> PathBuf {
        Path::new(ROOT).join("boards/target/test.key")
    }
}

pub struct Emulator {
    qemu: Background,
    pub port: String,
    /// While nothing has the port open, QEMU looks at it only once a second.
    _holder: File,
}

impl Emulator {
    pub fn start(board: Board, options: &[&str]) -> Result<Self> {
        let mut command = Command::new("qemu-system-arm");
        command.args([
            "-M",
            board.machine,
            "-display",
            "none",
            "-serial",
            "pty",
            "-monitor",
            "stdio",
            "-kernel",
        ]);
        command.arg(board.firmware()?.path()).args(options);
        let mut qemu = Background::start(command)?;
        let port =
            qemu.wait_for("redirected to ")?.split(' ').next().unwrap_or_default().to_owned();
        Ok(Emulator { _holder: File::open(&port)?, qemu, port })
    }

    /// Gives what follows `expected` in the monitor's answer.
    fn ask(&mut self, command: &str, expected: &str) -> Result<String> {
        self.qemu.type_line(command)?;
        self.qemu.wait_for(expected)
    }

    fn order(&mut self, command: &str) -> Result<()> {
        self.qemu.type_line(command)?;
        self.ask("info status", "VM status").map(drop)
    }

    pub fn reset(&mut self) -> Result<()> {
        self.order("system_reset")
    }

    pub fn read_word(&mut self, address: u32) -> Result<u32> {
        let word = self.ask(&format!("x /1wx {address:#x}"), &format!("{address:x}: 0x"))?;
        u32::from_str_radix(word.trim(), 16).context("the monitor gave no word")
    }

    /// How much of the native stack has been used since the reset, and how much there is.
    pub fn stack(&mut self) -> Result<(usize, usize)> {
        let (size, file) = (self.read_word(0)? - RAM, tempfile::NamedTempFile::new()?);
        self.order(&format!("memsave {RAM:#x} {size} {:?}", file.path()))?;
        let stack = fs::read(file)?;
        Ok((stack.iter().skip_while(|&&byte| byte == PAINT).count(), stack.len()))
    }
}
