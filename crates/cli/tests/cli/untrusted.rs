//! What the runtime must not trust: what its buffer held before.

use std::fs;

use motevm::{App, Options, Status, Vm};

use crate::support::{self, Recorder, Script};

#[test]
fn the_buffer_need_not_be_zeroed() {
    let script =
        Script::all().into_iter().find(|it| it.name.ends_with("checksummed-reports")).unwrap();
    let package = support::package(&script.path, fs::read_to_string(&script.path).unwrap());
    let package = package.unwrap();
    for litter in [u64::MAX, 0x0123_4567_89ab_cdef, 0xfff9_0000_0000_0040] {
        let (memory, mut board) = (&mut [litter; 1024], Recorder::default());
        let mut vm = Vm::new(memory, Options::default()).unwrap();
        vm.load(&package).unwrap();
        let ending = loop {
            match vm.step(&mut board, 500) {
                Status::Ready => {}
                Status::Sleeping { until } => board.now = until,
                ending => break ending,
            }
        };
        assert_eq!(ending, Status::Ended(App(0), Ok(())));
        assert_eq!(script.difference(&board.output), None);
    }
}
