//! Verifies the package that lies in flash, runs it in place, and reports what that cost.

#![no_std]
#![no_main]

mod clock;
mod memory;
mod uart;

use core::panic::PanicInfo;

use cortex_m_rt::{ExceptionFrame, entry, exception};
use mote_package::{Envelope, FormatError};
use motevm::{Board, Failure, Options, Profile, Status, Stream, Verified, VerifyError, Vm, verify};

use self::clock::Clock;
use self::uart::Uart;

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
            Stream::Output => Uart::OUTPUT.write(text),
            Stream::Errors => Uart::ERRORS.write(text),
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
    Uart::OUTPUT.enable();
    Uart::ERRORS.enable();
    let mut board = Mps2 { clock: Clock::start() };
    // SAFETY: `main` runs once, and nothing else takes the buffer.
    let buffer = unsafe { memory::take_buffer() };

    let exit = match buffer {
        Some(buffer) => match check(buffer) {
            Ok(package) => match run(&mut board, package, buffer) {
                Ok(()) => Exit::Done,
                Err(Failure::Uncaught) => Exit::Failed,
                Err(failure) => complain(Exit::Failed, "", failure.reason()),
            },
            Err(VerifyError::MissingPart(part)) => complain(
                Exit::Refused,
                "the package was refused: it needs a part that this runtime lacks: ",
                part,
            ),
            Err(error) => complain(Exit::Refused, "the package was refused: ", error.reason()),
        },
        None => complain(Exit::Usage, "", "the buffer's size must be from 1 byte to 16 MiB"),
    };

    let instructions = board.clock.waking_ticks() * INSTRUCTIONS_PER_TICK;
    Uart::ERRORS.write_figure("status: ", exit as u64);
    Uart::ERRORS.write_figure("stack bytes: ", memory::stack_used() as u64);
    Uart::ERRORS.write_figure("instructions: ", instructions);
    semihosting::process::exit(exit as i32)
}

/// Kept out of line, like `run`, so that the verifier and the VM use the same stack in turn.
#[inline(never)]
fn check(scratch: &mut [u64]) -> Result<Verified<'static>, VerifyError<'static>> {
    let flash = memory::package_area();
    let package = match Envelope::parse(flash) {
        Err(FormatError::TrailingBytes { extra }) => flash.get(..flash.len() - extra),
        _ => None,
    };
    let package = verify(package.unwrap_or(flash), scratch)?;
    Profile::default().admit(&package).map(|()| package)
}

#[inline(never)]
fn run(board: &mut Mps2, package: Verified<'_>, buffer: &mut [u64]) -> Result<(), Failure> {
    let quota = package.manifest().quota.map_or(u32::MAX, u32::from) as usize / size_of::<u64>();
    let words = buffer.len().min(quota);
    let mut vm = Vm::new(&mut buffer[..words], package, Options::default())?;
    loop {
        match vm.step(board, SLICE) {
            Status::Ready => _ = board.clock.ticks(),
            Status::Sleeping { until } => board.clock.sleep_until(until),
            Status::Finished => return Ok(()),
            Status::Failed(failure) => return Err(failure),
        }
    }
}

fn complain(exit: Exit, context: &str, reason: &str) -> Exit {
    for text in ["mote: ", context, reason, "\n"] {
        Uart::ERRORS.write(text);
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
