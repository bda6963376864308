//! What the language means is tested by the scripts in tests/js. These test what they cannot see.

mod bytecode;
mod errors;
mod library;
mod limits;
mod sources;
mod supplied;
mod workers;

use mote_compile_js::{Error, Options, Source, compile};
use mote_isa::js::{Listing, Unit};
use mote_package::{Engine, Manifest, Package};
use motevm::{Board, Status, Stream, Vm};

fn source(path: &str, text: &str) -> Source {
    Source { path: path.into(), text: text.into(), kind: None }
}

fn build(sources: &[Source], strip: bool) -> Result<Vec<u8>, Error> {
    compile(sources, &Options { manifest: Manifest::new("test", Engine::JavaScript), strip })
}

/// Builds the first file, in a folder that holds them all.
fn build_folder(files: &[(&str, &str)]) -> Result<Vec<u8>, Error> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    build(&[source(folder.path().join(files[0].0).to_str().unwrap(), files[0].1)], true)
}

fn unit(package: &[u8]) -> Unit<'_> {
    Unit::read(&Package::parse(package).unwrap()).unwrap()
}

fn listing(package: &[u8]) -> String {
    Listing(&unit(package)).to_string()
}

/// The message of the error that the text is refused with.
fn refusal(text: &str) -> String {
    build(&[source("app.js", text)], false).unwrap_err().to_string()
}

struct Console(String);

impl Board for Console {
    fn write(&mut self, _: Stream, text: &str) {
        self.0.push_str(text);
    }

    fn micros(&mut self) -> u64 {
        0
    }

    fn entropy(&mut self) -> u32 {
        0
    }
}

/// What the program writes, errors included.
fn run_all(sources: &[Source]) -> String {
    run_package(&build(sources, false).unwrap())
}

fn run_package(bytes: &[u8]) -> String {
    let mut memory = vec![0; 1 << 20];
    let mut vm = Vm::new(&mut memory, motevm::Options::default()).unwrap();
    vm.load(bytes).unwrap();
    let mut console = Console(String::new());
    assert_ne!(vm.step(&mut console, 50_000_000), Status::Ready);
    console.0.trim_end().to_owned()
}

fn run(text: &str) -> String {
    run_all(&[source("app.js", text)])
}
