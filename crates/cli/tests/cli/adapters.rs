//! An app on firmware whose pins come from a HAL.

use std::cell::Cell;
use std::convert::Infallible;

use embedded_hal::digital::{ErrorType, InputPin, OutputPin};
use motevm::{Board, Options, Status, Stream, Vm, io, verify};

use crate::support::Recorder;
use crate::{Expect, Folder};

const APP: &str =
    "import Digital from 'embedded:io/digital'; import Analog from 'embedded:io/analog';
    const led = new Digital({ pin: 13, mode: Digital.Output });
    for (const pin of [13, 14, 2]) {
      try { new Analog({ pin }); } catch (error) { console.log(error.message); }
    }
    const dial = new Analog({ pin: 26 });
    new Digital({ pin: 2, mode: Digital.Input, edge: 3, onReadable() {
      if (!this.read()) throw 'let go';
      console.log(dial.read(), dial.resolution);
      led.write(1);
    } });";

struct Pin<'a>(&'a Cell<bool>);

impl ErrorType for Pin<'_> {
    type Error = Infallible;
}

impl InputPin for Pin<'_> {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.get())
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(!self.0.get())
    }
}

impl OutputPin for Pin<'_> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.set(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.set(true);
        Ok(())
    }
}

struct Firmware<H>(Recorder, H);

impl<H: io::Hardware> Board for Firmware<H> {
    fn write(&mut self, stream: Stream, text: &str) {
        self.0.write(stream, text);
    }

    fn micros(&mut self) -> u64 {
        0
    }

    fn entropy(&mut self) -> u32 {
        0
    }

    fn hardware(&mut self) -> Option<&mut dyn io::Hardware> {
        Some(&mut self.1)
    }
}

fn start<B: Board>(run: impl FnOnce(&mut Vm<B>)) {
    let folder = Folder::with(&[("app.js", APP)]);
    folder.mote("build app.js --capability digital,analog -o app.mote").prints("");
    let (bytes, mut memory) = (folder.read("app.mote"), [0; 2048]);
    let package = verify(&bytes, &mut memory).unwrap();
    let mut vm = Vm::new(&mut memory, Options::default()).unwrap();
    vm.start(&package).unwrap();
    run(&mut vm);
}

#[test]
fn an_edge_wakes_the_app_and_its_crash_turns_its_output_off() {
    let (button, led) = (Cell::new(false), Cell::new(true));
    let hardware = (
        io::Input::new(2, Pin(&button)),
        io::Output::new(13, Pin(&led)),
        io::Analog::new(26, || Ok(700), 10),
    );
    let board = &mut Firmware(Recorder::default(), hardware);
    start(|vm| {
        assert_eq!((vm.step(board, 100_000), led.get()), (Status::Waiting, false));
        button.set(true);
        assert_eq!((vm.step(board, 100_000), led.get()), (Status::Waiting, true));
        button.set(false);
        assert!(matches!(vm.step(board, 100_000), Status::Ended(_, Err(_))));
        assert!(!led.get());
    });
    let expected = "analog:13 is in use, or one of its pins is\nanalog:14 is not on this board\n\
        analog:2 cannot do that on this board\n700 10\n";
    assert_eq!(board.0.output, expected);
}

#[test]
fn a_board_need_have_no_hardware() {
    let board = &mut Recorder::default();
    start(|vm| assert!(matches!(vm.step(board, 100_000), Status::Ended(_, Err(_)))));
    assert!(board.errors.contains("digital:13 is not on this board"), "{}", board.errors);
}
