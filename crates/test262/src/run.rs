//! Runs one test, in each mode that it asks for.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow, bail, ensure};
use mote_compile_js::{GuestCompiler, Options, Source, SourceKind, compile};
use mote_package::{Engine, Manifest, Text};
use motevm::{Board, Compiler, Failure, Request, Status, Stream, Vm};

use crate::suite::{Suite, Test};

/// A test that spends more than this is taken to hang.
const MOST_REDUCTIONS: u64 = 1 << 30;
const SLICE: u32 = 1 << 20;

pub struct Runner<'a> {
    suite: &'a Suite,
    stress: bool,
    memory: Vec<u64>,
}

/// Keeps what is written, on a clock that moves only when the program reads it or sleeps.
#[derive(Default)]
struct Recorder {
    output: String,
    errors: String,
    micros: u64,
}

impl Board for Recorder {
    fn write(&mut self, stream: Stream, text: &str) {
        *(if stream == Stream::Output { &mut self.output } else { &mut self.errors }) += text;
    }

    fn micros(&mut self) -> u64 {
        self.micros += 10;
        self.micros
    }

    fn entropy(&mut self) -> u32 {
        0x2545_f491
    }
}

/// Also serves `$262.evalScript`, which host.js passes to `eval` behind a mark.
#[derive(Debug, Default)]
struct ScriptCompiler(GuestCompiler);

impl Compiler for ScriptCompiler {
    fn compile(&mut self, request: Request<'_>) -> Result<&[u8], &str> {
        const MARK: Text = Text::Narrow(b"/* script */");
        self.0.compile(match request {
            Request::Eval { source, .. } if source.slice(0..MARK.len()) == Some(MARK) => {
                Request::Script { source: source.slice(MARK.len()..source.len()).unwrap_or(source) }
            }
            request => request,
        })
    }
}

enum Ending {
    Refused(String),
    Threw(String),
    Finished { output: String },
}

impl<'a> Runner<'a> {
    pub fn new(suite: &'a Suite, stress: bool) -> Self {
        // A quota's smallest block is a share of it, and stress mode clears that at each allocation.
        Runner { suite, stress, memory: vec![0; if stress { 1 << 21 } else { 1 << 25 }] }
    }

    /// Fails with the first thing that goes wrong.
    pub fn check(&mut self, test: &Test) -> Result<()> {
        let as_written = ["raw", "module", "noStrict"].iter().any(|flag| test.has_flag(flag));
        let modes = [("", !test.has_flag("onlyStrict")), ("\"use strict\";", !as_written)];
        for (directive, _) in modes.into_iter().filter(|&(_, wanted)| wanted) {
            let sources = self.sources(test, directive)?;
            let ending = catch_unwind(AssertUnwindSafe(|| self.run(&sources)));
            let verdict = judge(test, ending.map_err(|_| anyhow!("CRASH"))??);
            verdict.map_err(|error| {
                if directive.is_empty() { error } else { anyhow!("(strict) {error}") }
            })?;
        }
        Ok(())
    }

    fn sources(&self, test: &Test, directive: &str) -> Result<Vec<Source>> {
        let script = |path, text| Source { path, text, kind: Some(SourceKind::Script) };
        let mut sources = Vec::new();
        if !test.has_flag("raw") {
            sources.push(script("host.js".into(), include_str!("host.js").into()));
            let standard = ["assert.js", "sta.js"]
                .into_iter()
                .chain(test.has_flag("async").then_some("doneprintHandle.js"));
            for path in standard
                .chain(test.includes.iter().map(String::as_str))
                .map(|name| self.suite.harness(name))
            {
                sources.push(script(path.clone(), fs::read_to_string(path)?));
            }
        }
        let kind =
            Some(if test.has_flag("module") { SourceKind::Module } else { SourceKind::Script });
        sources.push(Source {
            path: test.path.clone(),
            text: format!("{directive}{}", test.source),
            kind,
        });
        Ok(sources)
    }

    fn run(&mut self, sources: &[Source]) -> Result<Ending> {
        let options = Options { manifest: Manifest::new("test", Engine::JavaScript), strip: false };
        let bytes = match compile(sources, &options) {
            Ok(bytes) => bytes,
            Err(error) => return Ok(Ending::Refused(error.to_string())),
        };
        let mut compiler = ScriptCompiler::default();
        let mut vm = Vm::new(&mut self.memory, motevm::Options::default().stress(self.stress))?;
        vm.set_compiler(&mut compiler);
        vm.load(&bytes).map_err(|error| anyhow!("CRASH: {error}"))?;
        let mut board = Recorder::default();
        loop {
            match vm.step(&mut board, SLICE) {
                Status::Ready => ensure!(vm.statistics().reductions < MOST_REDUCTIONS, "HANG"),
                Status::Sleeping { until } => board.micros = board.micros.max(until),
                // The suite leaves rejections unhandled on purpose, and says by other means if it failed.
                Status::Ended(_, Err(Failure::Uncaught))
                    if !board.errors.starts_with("Uncaught (in promise)") =>
                {
                    return Ok(Ending::Threw(board.errors));
                }
                Status::Ended(_, Ok(())) | Status::Ended(_, Err(Failure::Uncaught)) => {
                    return Ok(Ending::Finished { output: board.output });
                }
                Status::Ended(_, Err(Failure::OutOfMemory)) => bail!(Failure::OutOfMemory),
                Status::Ended(_, Err(fault)) => bail!("CRASH: {fault}"),
                Status::Waiting => bail!("HANG"),
            }
        }
    }
}

fn judge(test: &Test, ending: Ending) -> Result<()> {
    let first_line = |text: &str| text.lines().next().unwrap_or_default().to_owned();
    match (&test.negative, ending) {
        (None, Ending::Finished { output }) => {
            let completed = output.contains("Test262:AsyncTestComplete")
                && !output.contains("AsyncTestFailure");
            ensure!(
                completed || !test.has_flag("async"),
                "did not complete: {}",
                first_line(&output)
            );
        }
        (None, Ending::Refused(error) | Ending::Threw(error)) => bail!(first_line(&error)),
        (Some(negative), Ending::Finished { .. }) => bail!("threw no {}", negative.class),
        (Some(negative), Ending::Refused(error)) => {
            let is_right = error.starts_with(&negative.class) && !error.contains("not supported");
            ensure!(is_right && !negative.at_run_time, "refused with {error}");
        }
        (Some(negative), Ending::Threw(error)) => {
            let error = first_line(&error);
            ensure!(negative.at_run_time && error.contains(&negative.class), "{error}");
        }
    }
    Ok(())
}
