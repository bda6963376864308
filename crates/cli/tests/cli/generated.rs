//! Programs from tests/generator, which must print here what they do in Node.
//!
//! `MOTE_PROGRAMS` is how many to try, and `MOTE_FIRST_SEED` where to start.

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs, panic};

use mote_bench::{ROOT, process};
use mote_compile_js::{GuestCompiler, Source, SourceKind, compile};
use mote_package::{Engine, Manifest};
use motevm::{Options, Status, Vm};
use serde::Deserialize;

use crate::support::{Recorder, first_difference};

/// The programs for each run of Node.
const BATCH: u32 = 1000;
const MEMORY: usize = 64 << 20;
const MOST_REDUCTIONS: u64 = 50_000_000;

#[derive(Deserialize)]
struct Program {
    seed: u32,
    is_module: bool,
    text: String,
    /// How many places in it print. Each line of the output starts with the number of one.
    sites: usize,
    output: String,
}

impl Program {
    fn batch(first: u32, count: u32) -> Vec<Program> {
        let mut node = Command::new("node");
        node.arg("--experimental-vm-modules").arg(Path::new(ROOT).join("tests/generator/main.js"));
        let outcome = process::run(node.args([first, count].map(|it| it.to_string())));
        let lines = outcome.unwrap().succeeded().unwrap().output;
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn sites_reached(&self) -> usize {
        let sites = self.output.lines().filter_map(|line| line.split(' ').next()?.parse().ok());
        HashSet::<usize>::from_iter(sites).len()
    }

    fn check(&self) -> Result<(), String> {
        let kind = Some(if self.is_module { SourceKind::Module } else { SourceKind::Script });
        let source = Source { path: "generated.js".into(), text: self.text.clone(), kind };
        let manifest = Manifest::new("test", Engine::JavaScript);
        let package = compile(&[source], &mote_compile_js::Options { manifest, strip: false });
        let package = package.map_err(|error| format!("{:?}", miette::Report::new(error)))?;
        self.run(&package, true, 10_000)?;
        self.run(&package, false, 7).map_err(|it| format!("without the fast loop, {it}"))
    }

    fn run(&self, package: &[u8], has_fast_loop: bool, slice: u32) -> Result<(), String> {
        let (mut memory, mut board) = (vec![0; MEMORY / size_of::<u64>()], Recorder::default());
        let mut compiler = GuestCompiler::default();
        let options = Options::default().shun_fast_loop(!has_fast_loop);
        let mut vm = Vm::new(&mut memory, options).unwrap();
        vm.set_compiler(&mut compiler);
        vm.load(package).map_err(|error| error.to_string())?;
        let mut status = Status::Ready;
        while status == Status::Ready && vm.statistics().reductions < MOST_REDUCTIONS {
            status = vm.step(&mut board, slice);
        }
        match (status, first_difference(&self.output, &board.output)) {
            (Status::Ended(_, Ok(())), difference) => difference.map_or(Ok(()), Err),
            (_, difference) => {
                Err(format!("{status:?}, {}\n{}", difference.unwrap_or_default(), board.errors))
            }
        }
    }

    /// Leaves it in a file, and says which.
    fn keep(&self) -> String {
        let extension = if self.is_module { "mjs" } else { "js" };
        let path = format!("{}/generated-{}.{extension}", env!("CARGO_TARGET_TMPDIR"), self.seed);
        fs::write(&path, &self.text).unwrap();
        path
    }
}

#[test]
#[ignore = "needs Node"]
fn programs_print_what_they_do_in_node() {
    let setting = |name, usual| env::var(name).map_or(usual, |it| it.parse().expect(name));
    let (first, count) = (setting("MOTE_FIRST_SEED", 0), setting("MOTE_PROGRAMS", 200));
    let starts = (first..first + count).step_by(BATCH as usize);
    let programs = starts.flat_map(|start| Program::batch(start, BATCH.min(first + count - start)));

    let (mut agreed, mut lines, mut sites, mut reached) = (0, 0, 0, 0);
    for program in programs {
        match panic::catch_unwind(|| program.check()).unwrap_or(Err("a panic".into())) {
            Ok(()) => agreed += 1,
            Err(problem) => println!("seed {}, in {}: {problem}", program.seed, program.keep()),
        }
        lines += program.output.lines().count();
        (sites, reached) = (sites + program.sites, reached + program.sites_reached());
    }
    println!("{agreed} of {count} agree, over {lines} lines from {reached} of {sites} places");
    assert_eq!(agreed, count);
    assert!(count < 100 || 2 * reached > sites, "most of their code does not run");
}
