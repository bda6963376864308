//! Verifies the package that lies in flash, runs it in place, and reports what that cost.

#![no_std]
#![no_main]

use core::panic::PanicInfo;

use cortex_m_rt::{ExceptionFrame, entry, exception};
use mote_mps2_an386::clock::Clock;
use mote_mps2_an386::memory;
use mote_mps2_an386::uart::Uart;
use mote_package::{Envelope, FormatError};
use motevm::{Board, Failure, LoadError, Options, Status, Stream, VerifyError, Vm};

const SLICE: u32 = 10_000;

/// Under `-icount shift=0`, QEMU runs one instruction in each nanosecond.
const INSTRUCTIONS_PER_TICK: u64 = 1000 / Clock::TICKS_PER_MICRO;

/// QEMU's exit status. The first four mean what they do for the `mote` command.
#[derive(Clone, Copy)]
enum Exit {
    Done = 0,
    Failed = 1,
    Usage = 2,
    Refused = 3,
    Crashed = 70,
}

struct Mps2 {
    clock: Clock,
}

impl Board for Mps2 {
    fn write(&mut self, stream: Stream, text: &str) {
        match stream {
            Stream::Output => Uart::FIRST.write(text),
            Stream::Errors => Uart::SECOND.write(text),
        }
    }

    fn micros(&mut self) -> u64 {
        self.clock.ticks() / Clock::TICKS_PER_MICRO
    }

    /// The board has no source of noise, and under `-icount` even this repeats.
    fn entropy(&mut self) -> u32 {
        self.clock.ticks() as u32
    }
}

#[entry]
fn main() -> ! {
    Uart::FIRST.enable();
    Uart::SECOND.enable();
    let mut board = Mps2 { clock: Clock::start() };
    // SAFETY: `main` runs once, and nothing else takes the buffer.
    let buffer = unsafe { memory::take_buffer() };

    let exit = match buffer {
        Some(buffer) => run(&mut board, buffer),
        None => complain(Exit::Usage, "", "the buffer's size must be from 1 byte to 16 MiB"),
    };

    let instructions = board.clock.waking_ticks() * INSTRUCTIONS_PER_TICK;
    Uart::SECOND.write_figure("status: ", exit as u64);
    Uart::SECOND.write_figure("stack bytes: ", memory::stack_used() as u64);
    Uart::SECOND.write_figure("instructions: ", instructions);
    semihosting::process::exit(exit as i32)
}

fn run(board: &mut Mps2, buffer: &mut [u64]) -> Exit {
    let Ok(vm) = &mut Vm::new(buffer, Options::default()) else {
        return complain(Exit::Failed, "", Failure::OutOfMemory.reason());
    };
    if let Err(exit) = load(vm) {
        return exit;
    }
    loop {
        match vm.step(board, SLICE) {
            Status::Ready => _ = board.clock.ticks(),
            Status::Sleeping { until } => board.clock.sleep_until(until),
            Status::Waiting => return complain(Exit::Failed, "", "every process is waiting"),
            Status::Ended(_, Ok(())) => return Exit::Done,
            Status::Ended(_, Err(Failure::Uncaught)) => return Exit::Failed,
            Status::Ended(_, Err(_)) => return complain(Exit::Failed, "", vm.error()),
        }
    }
}

/// Kept out of line, so that the verifier and the interpreter use the same stack in turn.
#[inline(never)]
fn load(vm: &mut Vm<Mps2>) -> Result<(), Exit> {
    let flash = memory::package_area();
    let package = match Envelope::parse(flash) {
        Err(FormatError::TrailingBytes { extra }) => flash.get(..flash.len() - extra),
        _ => None,
    };
    vm.load(package.unwrap_or(flash)).map(drop).map_err(|error| match error {
        LoadError::Refused(VerifyError::MissingPart(part)) => complain(
            Exit::Refused,
            "the package was refused: it needs a part that this runtime lacks: ",
            part,
        ),
        LoadError::Refused(error) => {
            complain(Exit::Refused, "the package was refused: ", error.reason())
        }
        _ => complain(Exit::Failed, "", Failure::OutOfMemory.reason()),
    })
}

fn complain(exit: Exit, context: &str, reason: &str) -> Exit {
    for text in ["mote: ", context, reason, "\n"] {
        Uart::SECOND.write(text);
    }
    exit
}

fn crash(reason: &str) -> ! {
    semihosting::process::exit(complain(Exit::Crashed, "the firmware crashed: ", reason) as i32)
}

/// The message is never read, which lets the linker drop the code that formats it.
#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    crash("panic")
}

#[exception]
unsafe fn HardFault(_: &ExceptionFrame) -> ! {
    crash("hard fault")
}
