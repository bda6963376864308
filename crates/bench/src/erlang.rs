//! Erlang: speed beside AtomVM and OTP, and what an idle process costs.

mod atomvm;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use self::atomvm::Tuned;
use crate::ROOT;
use crate::mote::Mote;
use crate::process::{self, Outcome, PATIENCE};

/// The last is not timed: it is for the cost of a process.
pub const PROGRAMS: [&str; 7] =
    ["b_calls", "b_lists", "b_binary", "b_maps", "b_ring", "b_spawn", IDLE];
const IDLE: &str = "idle";

struct Program {
    name: &'static str,
    source: PathBuf,
    expected: String,
}

impl Program {
    fn read(name: &'static str) -> Result<Program> {
        let source = Path::new(ROOT).join(format!("bench/erlang/{name}.erl"));
        Ok(Program { name, expected: fs::read_to_string(source.with_extension("out"))?, source })
    }

    fn run(&self, command: &mut Command, patience: Duration) -> Result<Outcome> {
        let outcome = process::run_within(command, patience).and_then(Outcome::succeeded);
        let context = || format!("{} failed {}", command.get_program().display(), self.name);
        let outcome = outcome.with_context(context)?;
        // OTP ends what it displays with a carriage return too.
        let is_right = outcome.output.lines().eq(self.expected.lines());
        ensure!(is_right, "{}: it printed {:?}", context(), outcome.output);
        Ok(outcome)
    }

    /// That of the whole process.
    fn time(&self, command: &mut Command) -> Result<Duration> {
        Ok(self.run(command, PATIENCE)?.time)
    }

    /// OTP times the program itself, since it takes longer to start than some do to run.
    fn time_on_otp(&self, folder: &Path) -> Result<Duration> {
        let expression = format!(
            "code:load_file({0}), \
             spawn(fun() -> io:write(standard_error, element(1, timer:tc({0}, start, []))), halt() end)",
            self.name
        );
        let mut erl = Command::new("erl");
        erl.current_dir(folder).args(["+S", "1", "-noshell", "-eval", &expression]);
        Ok(Duration::from_micros(self.run(&mut erl, PATIENCE)?.errors.trim().parse()?))
    }
}

fn erlc(source: &Path, folder: &Path, flags: &[&str]) -> Result<PathBuf> {
    fs::create_dir_all(folder)?;
    process::run(Command::new("erlc").args(flags).arg("-o").args([folder, source]))?.succeeded()?;
    Ok(folder.join(source.file_name().context("it has no name")?).with_extension("beam"))
}

fn package(mote: &Mote, program: &Program, folder: &Path, flags: &[&str]) -> Result<PathBuf> {
    let beam = erlc(&program.source, folder, flags)?;
    let package = beam.with_extension("mote");
    mote.build(&beam, &package).map(|()| package)
}

/// What each further process adds to the least RAM of a chain of them.
pub fn idle_bytes(mote: &Mote, folder: &Path) -> Result<u32> {
    let idle = Program::read(IDLE)?;
    let least = |count: u32| {
        let package = package(mote, &idle, folder, &[&format!("-DPROCESSES={count}")])?;
        mote.least_memory(&package, &format!("{{idle,{count}}}\n"))
    };
    Ok((least(2000)? - least(1000)?).div_ceil(1000))
}

fn report_idle(mote: &Mote, folder: &Path) -> Result<()> {
    println!("An idle process: {} bytes", idle_bytes(mote, folder)?);
    let (idle, mut command) = (Program::read(IDLE)?, Command::new(&mote.0));
    command.args(["run", "--stats"]).arg(package(mote, &idle, folder, &[])?);
    let Outcome { errors, time, .. } = idle.run(&mut command, PATIENCE)?;
    let peak = errors.lines().find_map(|line| line.strip_prefix("peak RAM"));
    println!("A million of them: {} in {time:.2?}", peak.context("it gave no peak")?.trim());
    Ok(())
}

/// The best times of Mote, OTP and AtomVM, which take turns so that a slow spell falls on all.
fn measure(
    mote: &Mote,
    tuned: Option<&Tuned>,
    program: &Program,
    folder: &Path,
    rounds: u32,
) -> Result<Vec<f64>> {
    let package = package(mote, program, folder, &[])?;
    let mut best = vec![f64::INFINITY; 2 + usize::from(tuned.is_some())];
    for _ in 0..rounds {
        let on_mote = program.time(Command::new(&mote.0).arg("run").arg(&package))?;
        let on_atomvm = tuned.map(|tuned| program.time(&mut tuned.command())).transpose()?;
        let times = [on_mote, program.time_on_otp(folder)?].into_iter().chain(on_atomvm);
        best.iter_mut().zip(times).for_each(|(best, time)| *best = best.min(time.as_secs_f64()));
    }
    Ok(best)
}

/// With names in `only`, it measures just those programs.
pub fn report(mote: &Mote, atomvm: Option<&Path>, only: &[String], rounds: u32) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let is_chosen = |name: &str| only.is_empty() || only.iter().any(|it| it == name);
    println!(
        "Best of {rounds}. A ratio is the peer's time over Mote's: above 1, Mote is faster.\n"
    );
    println!("{:14}{:>10}{:>18}{:>18}", "", "Mote", "OTP", atomvm.map_or("", |_| "AtomVM"));
    let mut ratios = [Vec::new(), Vec::new()];
    for name in PROGRAMS.into_iter().filter(|&name| name != IDLE && is_chosen(name)) {
        let program = Program::read(name)?;
        let tuned = atomvm.map(|atomvm| Tuned::new(atomvm, &program, folder)).transpose()?;
        let times = measure(mote, tuned.as_ref(), &program, folder, rounds)?;
        print!("{name:14}{:7.0} ms", times[0] * 1e3);
        for (time, ratios) in times[1..].iter().zip(&mut ratios) {
            ratios.push(time / times[0]);
            print!("{:8.0} ms{:7.2}", time * 1e3, time / times[0]);
        }
        println!("  {}", tuned.map(|tuned| tuned.options).unwrap_or_default());
    }
    print!("{:24}", "Geometric mean");
    for ratios in ratios.iter().filter(|ratios| !ratios.is_empty()) {
        print!("{:18.2}", crate::geometric_mean(ratios));
    }
    println!("\n");
    if is_chosen(IDLE) { report_idle(mote, folder) } else { Ok(()) }
}
