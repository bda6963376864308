//! The script cases, and what it takes to run a program in this process on virtual time.

use std::fs;
use std::path::{Path, PathBuf};

use mote_compile_js::{Source, compile};
use mote_package::{Engine, Manifest};
use motevm::{Board, Stream};
use walkdir::WalkDir;

/// A program with its expected output beside it, in a file of the same name that ends in `.out`.
#[derive(Clone)]
pub struct Script {
    pub name: String,
    pub path: PathBuf,
}

impl Script {
    pub fn all() -> Vec<Script> {
        let root = Path::new(mote_bench::ROOT);
        let walk = |folder| WalkDir::new(root.join(folder)).sort_by_file_name();
        let files = walk("tests/js").into_iter().chain(walk("examples"));
        let files = files.map(|entry| entry.unwrap().into_path());
        let script = |expected: PathBuf| {
            let sources =
                ["js", "mjs", "cjs", "ts"].map(|extension| expected.with_extension(extension));
            let name =
                expected.strip_prefix(root).unwrap().with_extension("").display().to_string();
            let path = sources.into_iter().find(|path| path.exists());
            Script { path: path.unwrap_or_else(|| panic!("{name}.out has no script")), name }
        };
        let outputs = files.filter(|path| path.extension().is_some_and(|it| it == "out"));
        outputs.filter(|path| !path.with_extension("erl").exists()).map(script).collect()
    }

    /// Describes the first line of `output` that is not the expected one.
    pub fn difference(&self, output: &str) -> Option<String> {
        first_difference(&fs::read_to_string(self.path.with_extension("out")).unwrap(), output)
    }
}

pub fn first_difference(expected: &str, output: &str) -> Option<String> {
    let (mut expected, mut printed) =
        (expected.split_inclusive('\n'), output.split_inclusive('\n'));
    let lines = (1..).map(|number| (number, expected.next(), printed.next()));
    let mut lines = lines.take_while(|(_, expected, printed)| expected.or(*printed).is_some());
    let (number, expected, printed) = lines.find(|(_, expected, printed)| expected != printed)?;
    let [expected, printed] = [expected, printed].map(|line| line.unwrap_or("(nothing)"));
    Some(format!("line {number}\nexpected {expected:?}\n printed {printed:?}"))
}

/// A board whose clock moves only when it is told to.
#[derive(Clone, Default)]
pub struct Recorder {
    pub output: String,
    pub errors: String,
    pub now: u64,
    pub draws: u64,
}

impl Board for Recorder {
    fn write(&mut self, stream: Stream, text: &str) {
        match stream {
            Stream::Output => self.output.push_str(text),
            Stream::Errors => self.errors.push_str(text),
        }
    }

    fn micros(&mut self) -> u64 {
        self.now
    }

    fn unix_millis(&mut self) -> i64 {
        1_750_000_000_000 + (self.now / 1000) as i64
    }

    fn entropy(&mut self) -> u32 {
        0x5eed
    }

    fn secret_bits(&mut self) -> Option<u32> {
        self.draws += 1;
        Some(fastrand::Rng::with_seed(self.draws).u32(..))
    }
}

pub fn package(path: &Path, text: String) -> Result<Vec<u8>, String> {
    let manifest = Manifest::new("test", Engine::JavaScript);
    let source = Source { path: path.to_owned(), text, kind: None };
    compile(&[source], &mote_compile_js::Options { manifest, strip: false })
        .map_err(|error| format!("{:?}", miette::Report::new(error)))
}
