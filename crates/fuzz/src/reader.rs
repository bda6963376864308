//! A sound app that is sent an untrusted input, and prints what it makes of it.

use motevm::{Failure, Options, Status, Verified, Vm};

use crate::bench::Bench;
use crate::chip;

/// Enough for any seed. A pattern that backtracks, say, may need far more.
const REDUCTIONS: u64 = 60_000;

pub struct Reader(Verified<'static>);

/// The first byte of plain data with a length of two bytes.
#[derive(Clone, Copy)]
pub enum Message {
    Bytes = 0x59,
    Text = 0x79,
}

impl Message {
    pub fn of(self, contents: &[u8]) -> Option<Vec<u8>> {
        let length = u16::try_from(contents.len()).ok()?.to_be_bytes();
        Some([&[self as u8], &length[..], contents].concat())
    }
}

impl Reader {
    pub fn new(package: Vec<u8>) -> Self {
        Reader(motevm::verify(package.leak(), &mut [0; 1024]).unwrap())
    }

    /// What it prints, unless it runs out of time or memory. It must not fail in any other way, and
    /// must print the same when it is paused at every reduction.
    pub fn read(&self, kind: Message, input: &[u8]) -> Option<String> {
        let message = kind.of(input)?;
        let whole = run(&self.0, Some(&message), Options::default(), 10_000)?;
        let options = match input.len() % 8 {
            0 if input.len() <= 40 => Options::default().stress(true),
            1..4 => Options::default().shun_fast_loop(true),
            _ => Options::default(),
        };
        if let Some(sliced) = run(&self.0, Some(&message), options, 1) {
            assert_eq!(whole, sliced, "it differs in slices, with {options:?}");
        }
        Some(whole)
    }
}

/// Gives an app the message once it waits for one.
pub fn run(
    package: &Verified,
    mut message: Option<&[u8]>,
    options: Options,
    slice: u32,
) -> Option<String> {
    let (memory, mut board) = (&mut chip::memory(), Bench::default());
    let mut vm = Vm::new(memory, options).unwrap();
    let app = vm.start(package).unwrap();
    while vm.statistics().reductions < REDUCTIONS {
        match vm.step(&mut board, slice) {
            Status::Ready => {}
            Status::Ended(_, Ok(())) => return Some(board.output),
            Status::Ended(_, Err(Failure::OutOfMemory)) => break,
            Status::Waiting if let Some(message) = message.take() => vm.post(app, message).ok()?,
            status => panic!("{status:?}, having printed {:?}", board.output),
        }
    }
    None
}
