//! What each board's device leaves for apps, and how long an install keeps another app waiting.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use crate::emulator::{Board, Emulator};
use crate::mote::Mote;
use crate::process;

/// Under `-icount shift=0` a millisecond is a million instructions.
const WITNESS: &str = "
    for (let last = performance.now(), worst = 0; ; ) {
        const now = performance.now();
        if (now - last > worst) console.log('waited', Math.round((worst = now - last) * 1000));
        last = now;
    }";

pub fn report(mote: &Mote) -> Result<()> {
    for board in [Board::MICROBIT, Board::MPS2] {
        let (folder, mut emulator) =
            (tempfile::tempdir()?, Emulator::start(board, &["-icount", "shift=0"])?);
        let ask = |arguments: &str| {
            let mut command = Command::new(&mote.0);
            command.args(arguments.split(' ')).current_dir(&folder);
            command.env("MOTE_DEVICE", &emulator.port).env("MOTE_KEY", Board::key());
            Ok::<_, anyhow::Error>(process::run(&mut command)?.succeeded()?.output)
        };
        let last_line = |text: String| text.lines().last().unwrap_or_default().to_owned();
        println!("{}: {} bytes of firmware", board.machine, board.firmware()?.flash_bytes()?);
        println!("  {}\n  {}", last_line(ask("list")?), last_line(ask("top --interval 0s")?));

        let statements =
            String::from_iter((0..1000).map(|it| format!("a = a * {it} + (a >> 3);\n")));
        fs::write(
            folder.path().join("large.js"),
            format!("self.f = (a) => {{ {statements} return a; }};"),
        )?;
        fs::write(folder.path().join("witness.js"), WITNESS)?;
        ask("install witness.js")?;
        ask("install large.js --strip")?;
        let log = ask("logs witness")?;
        let waited =
            log.lines().filter_map(|line| line.strip_prefix("witness: waited ")).next_back();
        println!(
            "  Longest wait: {} thousand instructions",
            waited.context("the witness said nothing")?
        );
        let (used, size) = emulator.stack()?;
        println!("  Native stack: {used} of {size} bytes");
    }
    Ok(())
}
