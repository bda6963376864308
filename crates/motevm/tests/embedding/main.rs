//! The API as firmware uses it. Each case runs normally, under stress, and a reduction at a time.

mod apps;
mod calls;
mod code;
mod data;
mod foreign;
mod loans;
mod natives;
mod promises;

use std::path::Path;

use mote_compile_js::{Source, compile};
use mote_package::{Engine, Manifest};
use motevm::{App, Board, Deferred, Event, Natives, Options, Status, Stream, Value, Vm, io};

/// More reductions than any case takes.
const PLENTY: u32 = 10_000_000;

#[derive(Default)]
struct Bench {
    output: String,
    now: u64,
    events: Vec<Event>,
    kept: Vec<Value>,
    pending: Vec<Deferred>,
    finalized: Vec<u64>,
}

impl Board for Bench {
    fn write(&mut self, _: Stream, text: &str) {
        self.output += text;
    }

    fn micros(&mut self) -> u64 {
        self.now
    }

    fn entropy(&mut self) -> u32 {
        1
    }

    fn next_event(&mut self) -> Option<Event> {
        self.events.pop()
    }

    fn hardware(&mut self) -> Option<&mut dyn io::Hardware> {
        Some(self)
    }
}

/// Any bus prints what it is sent, and answers with nines.
impl io::Hardware for Bench {
    fn open(&mut self, _: io::Device, _: &io::Settings) -> io::Result {
        Ok(())
    }

    fn close(&mut self, _: io::Device) {}

    fn transfer(&mut self, _: io::Device, write: &[u8], read: &mut [u8]) -> io::Result {
        self.output += &format!("{write:?}\n");
        read.fill(9);
        Ok(())
    }
}

fn package_with(manifest: Manifest, text: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/embedding/app.js");
    let source = Source { path, text: text.to_owned(), kind: None };
    compile(&[source], &mote_compile_js::Options { manifest, strip: false }).unwrap()
}

fn package(text: &str) -> Vec<u8> {
    package_with(Manifest::new("test", Engine::JavaScript), text)
}

struct Rig<'a> {
    vm: Vm<'a, Bench>,
    board: Bench,
    app: App,
    slice: u32,
}

impl Rig<'_> {
    /// Steps, on a clock that skips each sleep, until it must wait or an app ends.
    fn settle(&mut self) -> Status {
        loop {
            match self.vm.step(&mut self.board, self.slice) {
                Status::Ready => {}
                Status::Sleeping { until } => self.board.now = until,
                status => return status,
            }
        }
    }

    #[track_caller]
    fn finishes_with(&mut self, output: &str) {
        let status = self.settle();
        assert_eq!((&*self.board.output, status), (output, Status::Ended(self.app, Ok(()))));
    }
}

fn each_way(natives: &'static dyn Natives<Bench>, text: &str, test: impl Fn(&mut Rig)) {
    each_way_of(natives, &package(text), test);
}

fn each_way_of(natives: &'static dyn Natives<Bench>, package: &[u8], test: impl Fn(&mut Rig)) {
    for (stress, slice) in [(false, 1000), (true, 1000), (false, 1)] {
        let mut memory = vec![u64::MAX; 1 << 13];
        let mut vm = Vm::new(&mut memory, Options::default().stress(stress)).unwrap();
        vm.set_natives(natives);
        let app = vm.load(package).unwrap();
        test(&mut Rig { vm, board: Bench::default(), app, slice });
    }
}

static NO_NATIVES: [motevm::Module<Bench>; 0] = [];

#[test]
fn the_example_does_its_job_in_under_40_lines() {
    assert!(include_str!("../../examples/embed.rs").lines().count() < 40);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, package(include_str!("../../../../examples/embed/app.js"))).unwrap();
    let example = std::env::current_exe().unwrap().with_file_name("../examples/embed");
    let output = std::process::Command::new(example).arg(file.path()).output().unwrap();
    let expected = "Hello, Mote!\nled: true\nadd(2, 3) = 5\nfail() threw RangeError: too hot\n";
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
}
