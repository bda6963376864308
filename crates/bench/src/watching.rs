//! How long it takes from saving a file to its output on `mote sim`.

use std::fs;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::background::Background;
use crate::mote::Mote;
use crate::process;

const SAVES: usize = 30;

pub fn report(mote: &Mote) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let command = |arguments: &str| {
        let mut command = Command::new(&mote.0);
        command.args(arguments.split_whitespace()).current_dir(&folder);
        command
    };
    process::run(&mut command("keygen -o key"))?.succeeded()?;
    let mut sim =
        Background::start(command("sim --flash flash --listen 127.0.0.1:0 --trust key.pub"))?;
    let device = sim.wait_for("listening on ")?;

    println!("From a save to its output under `mote watch`, signed, over {SAVES} saves");
    for functions in [0, 2000] {
        let filler = String::from_iter(
            (0..functions).map(|it| format!("function f{it}(a) {{ return a * {it} + 1; }}\n")),
        );
        let save = |count| {
            fs::write(
                folder.path().join("app.js"),
                format!("{filler}console.log('save {count}.');\n"),
            )
        };
        save(0)?;
        let mut watch =
            Background::start(command(&format!("watch app.js --device {device} --key key")))?;
        watch.wait_for("save 0.")?;
        let mut times = Vec::new();
        for count in 1..=SAVES {
            thread::sleep(Duration::from_millis(100 + count as u64));
            let start = Instant::now();
            save(count)?;
            watch.wait_for(&format!("save {count}."))?;
            times.push(start.elapsed());
        }
        times.sort();
        println!(
            "{:>5} lines: median {:.0?}, worst {:.0?}",
            functions + 1,
            times[SAVES / 2],
            times[SAVES - 1]
        );
    }
    Ok(())
}
