//! Runs each program in tests/erlang, normally, under stress and starved, with the OTP on the PATH.
//!
//! It must print what it does under `erl`, or what is in the .out file beside it, if it has one.
//! A line `%% flags: ...` gives it options for `mote run`. A module without `start/0` serves others.
//! One with a line `%% not under stress: ...` runs only normally, for the reason that follows.

#[path = "../starving/mod.rs"]
mod starving;
#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "the script cases are not this test's")]
mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use libtest_mimic::{Arguments, Failed, Trial};
use mote_bench::{ROOT, process};
use mote_compile_beam::toolchain::LIBRARY;
use similar::{ChangeTag, TextDiff};
use tempfile::TempDir;
use walkdir::WalkDir;

const PATIENCE: Duration = Duration::from_secs(60);
const NORMAL: Way = ("normal", &[]);
const STRESS: Way = ("stress", &["--stress"]);
/// This one runs in the test's own process.
const STARVED: Way = ("starved", &[]);
/// When starved, these may print an exit reason that is only its text, count a refused send, or
/// miss what OTP's `timer` could not spawn, since that drops the error.
const HIDING_ERRORS: [&str; 4] = ["exit_reasons", "signals", "plain_data", "timer_server_calls"];
/// How many lines that differ are shown.
const MOST_DIFFERENCES: usize = 12;

/// Its name, and its options for `mote run`.
type Way = (&'static str, &'static [&'static str]);

#[derive(Clone)]
struct Module {
    /// Its path under tests/erlang, without the extension.
    label: String,
    name: String,
    path: PathBuf,
    text: String,
}

impl Module {
    fn all() -> Vec<Module> {
        let root = Path::new(ROOT).join("tests/erlang");
        let files = WalkDir::new(&root).sort_by_file_name().into_iter();
        let files = files.map(|entry| entry.unwrap().into_path());
        let module = |path: PathBuf| Module {
            label: path.strip_prefix(&root).unwrap().with_extension("").display().to_string(),
            name: path.file_stem().unwrap().display().to_string(),
            text: fs::read_to_string(&path).unwrap(),
            path,
        };
        files.filter(|path| path.extension().is_some_and(|it| it == "erl")).map(module).collect()
    }

    fn is_program(&self) -> bool {
        self.text.contains("start/0")
    }

    fn ways(&self) -> impl Iterator<Item = Way> {
        let is_spared = self.text.lines().any(|line| line.starts_with("%% not under stress:"));
        // Only the command can play a scenario.
        let can_starve = !is_spared && !self.flags().any(|flag| flag == "--scenario");
        [NORMAL]
            .into_iter()
            .chain((!is_spared).then_some(STRESS))
            .chain(can_starve.then_some(STARVED))
    }

    fn recorded_output(&self) -> Option<String> {
        fs::read_to_string(self.path.with_extension("out")).ok()
    }

    fn flags(&self) -> impl Iterator<Item = &str> {
        let lines = self.text.lines().filter_map(|line| line.strip_prefix("%% flags:"));
        lines.flat_map(str::split_whitespace)
    }
}

/// The modules that the filter leaves, compiled, and what they print under `erl`.
struct Suite {
    beams: TempDir,
    reference: process::Outcome,
}

impl Suite {
    fn prepare(modules: &[Module]) -> Result<Suite, Failed> {
        let mut labels = BTreeMap::new();
        for Module { name, label, .. } in modules {
            if let Some(other) = labels.insert(name, label) {
                return Err(format!("{other} and {label} have the same name").into());
            }
        }
        let (beams, mut erlc) = (TempDir::new()?, Command::new("erlc"));
        erlc.current_dir(ROOT).arg("-o").arg(beams.path()).arg("-W0");
        erlc.args(modules.iter().map(|module| module.path.strip_prefix(ROOT).unwrap()));
        check_silence(erlc.arg("crates/cli/tests/erlang/reference.erl"))?;

        let compared =
            modules.iter().filter(|it| it.is_program() && it.recorded_output().is_none());
        let names = Vec::from_iter(compared.map(|module| format!("'{}'", module.name)));
        let mut erl = Command::new("erl");
        erl.current_dir(&beams).args(["+S", "1", "-noshell", "-eval"]);
        let reference = process::run(erl.arg(format!("reference:main([{}])", names.join(","))))?;
        Ok(Suite { beams, reference })
    }

    fn expected(&self, module: &Module) -> Result<String, Failed> {
        if let Some(output) = module.recorded_output() {
            return Ok(output);
        }
        let [start, end] = ["start", "end"].map(|mark| format!("<{mark} {}>", module.name));
        let parts = self.reference.output.split_once(&start).and_then(|it| it.1.split_once(&end));
        let (output, rest) =
            parts.ok_or_else(|| format!("erl stopped early:\n{}", self.reference.errors))?;
        match rest.lines().next().unwrap_or_default() {
            "normal" if output.is_empty() => Err("it prints nothing under erl".into()),
            "normal" => Ok(output.into()),
            reason => Err(format!("it fails under erl: {reason}").into()),
        }
    }

    fn mote(&self, action: &str, module: &Module) -> Command {
        let mut mote = Command::new(env!("CARGO_BIN_EXE_mote"));
        mote.env("MOTE_CACHE", env!("CARGO_TARGET_TMPDIR"));
        mote.current_dir(module.path.parent().unwrap()).arg(action);
        mote.arg(self.beams.path().join(format!("{}.beam", module.name)));
        mote
    }

    fn starve(&self, module: &Module) -> Result<(), Failed> {
        let package = self.beams.path().join(format!("{}.mote", module.name));
        let flags = module.flags().filter(|&flag| flag != "--virtual-time");
        process::run(self.mote("build", module).args(flags).arg("-o").arg(&package))?
            .succeeded()?;
        let hides_errors = HIDING_ERRORS.contains(&&*module.name);
        starving::Subject { package: &fs::read(package)?, hides_errors }.starve()
    }

    fn check(&self, module: &Module, flags: &[&str]) -> Result<(), Failed> {
        let (expected, mut mote) = (self.expected(module)?, self.mote("run", module));
        let outcome = process::run_within(mote.args(flags).args(module.flags()), PATIENCE)?;
        if outcome.status == Some(0) && outcome.output == expected {
            return Ok(());
        }
        let differences = differences(&expected, &outcome.output);
        Err(format!("status {:?}\n{differences}{}", outcome.status, outcome.errors).into())
    }
}

fn differences(expected: &str, printed: &str) -> String {
    let diff = TextDiff::from_lines(expected, printed);
    let mut text = String::new();
    for (label, tag) in [("expected", ChangeTag::Delete), (" printed", ChangeTag::Insert)] {
        for change in diff.iter_all_changes().filter(|it| it.tag() == tag).take(MOST_DIFFERENCES) {
            let line = change.old_index().or(change.new_index()).unwrap_or_default() + 1;
            text += &format!("{line:4} {label} {change}");
        }
    }
    text
}

fn check_silence(erlc: &mut Command) -> Result<(), Failed> {
    let outcome = process::run(erlc)?;
    match (outcome.status, outcome.output + &outcome.errors) {
        (Some(0), messages) if messages.is_empty() => Ok(()),
        (_, messages) => Err(messages.into()),
    }
}

fn the_library_has_no_warnings() -> Result<(), Failed> {
    let (beams, mut erlc) = (TempDir::new()?, Command::new("erlc"));
    erlc.current_dir(Path::new(ROOT).join("crates/compile-beam/library"));
    erlc.args(["-Wall", "+warn_missing_spec_all", "-o"]).arg(beams.path());
    check_silence(erlc.args(LIBRARY.iter().map(|it| it.0).filter(|file| file.ends_with(".erl"))))
}

fn main() {
    let arguments = Arguments::from_args();
    let needs_erlang = |trial: Trial| trial.with_ignored_flag(true);
    let name = |module: &Module, way| format!("{}::{way}", module.label);
    let is_wanted = |module: &Module| {
        let trial = |(way, _)| needs_erlang(Trial::test(name(module, way), || Ok(())));
        !module.is_program() || module.ways().map(trial).any(|it| !arguments.is_filtered_out(&it))
    };
    let modules: Arc<[Module]> = Module::all().into_iter().filter(is_wanted).collect();
    let suite = Arc::new(OnceLock::new());

    let mut trials = vec![Trial::test("library::warnings", the_library_has_no_warnings)];
    for module in modules.iter().filter(|module| module.is_program()) {
        trials.extend(module.ways().map(|(way, flags)| {
            let (module, modules, suite) = (module.clone(), modules.clone(), suite.clone());
            Trial::test(name(&module, way), move || {
                let suite = suite.get_or_init(|| Suite::prepare(&modules));
                let suite = suite.as_ref().map_err(Failed::clone)?;
                if way == STARVED.0 { suite.starve(&module) } else { suite.check(&module, flags) }
            })
        }));
    }
    libtest_mimic::run(&arguments, trials.into_iter().map(needs_erlang).collect()).exit()
}
