//! Runs the fuzz targets without libFuzzer, and writes their seeds for it.

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs, io};

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mote_fuzz::{Survey, TARGETS, Target};

#[derive(Parser)]
enum Command {
    /// Check altered inputs, the same ones each time, and count what became of them
    Survey {
        #[arg(required = true, value_parser = target())]
        targets: Vec<&'static Target>,
        /// How many inputs each target gets
        #[arg(long, default_value_t = 100_000)]
        count: u64,
        /// The number of the first
        #[arg(long, default_value_t = 0)]
        first: u64,
    },
    /// Check the inputs in some files
    Replay {
        #[arg(value_parser = target())]
        target: &'static Target,
        files: Vec<PathBuf>,
    },
    /// Write a target's seeds into a folder
    Seeds {
        #[arg(value_parser = target())]
        target: &'static Target,
        folder: PathBuf,
    },
}

fn target() -> impl TypedValueParser<Value = &'static Target> {
    PossibleValuesParser::new(TARGETS.iter().map(|it| it.name))
        .map(|name| Target::named(&name).unwrap())
}

fn main() -> io::Result<ExitCode> {
    let mut ending = ExitCode::SUCCESS;
    match Command::parse() {
        Command::Survey { targets, count, first } => {
            for target in targets {
                let survey = Survey::of(target, &(target.seeds)(), first..first + count);
                println!("{}: {survey}", target.name);
                for (number, input) in survey.findings {
                    let path = env::temp_dir().join(format!("mote-fuzz-{}-{number}", target.name));
                    fs::write(&path, input)?;
                    println!("  {}", path.display());
                    ending = ExitCode::FAILURE;
                }
            }
        }
        Command::Replay { target, files } => {
            for file in files {
                println!("{}: {:?}", file.display(), (target.check)(&fs::read(&file)?));
            }
        }
        Command::Seeds { target, folder } => {
            fs::create_dir_all(&folder)?;
            for (number, seed) in (target.seeds)().iter().enumerate() {
                fs::write(folder.join(format!("seed-{number}")), seed)?;
            }
        }
    }
    Ok(ending)
}
