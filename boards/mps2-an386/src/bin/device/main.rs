//! A device for all three languages. Its link is the first UART, the next two are the apps' serial
//! ports 1 and 2, and the fourth has a copy of the apps' output.

#![no_std]
#![no_main]

mod line;
mod noise;

use core::panic::PanicInfo;

use cortex_m::peripheral::SCB;
use cortex_m_rt::entry;
use mote_mps2_an386::clock::Clock;
use mote_mps2_an386::memory;
use mote_mps2_an386::uart::Uart;
use motevm::device::{CardSizes, Device, Emulated, Link, PublicKey, Settings};
use motevm::{Board, Status, Stream, io};

use self::line::{FRAME, Line};

const TRUSTED_KEYS: &[PublicKey] = &include!(concat!(env!("OUT_DIR"), "/trusted_keys.rs"));
const SLICE: u32 = 1000;
const BUFFER_BYTES: usize = 256 << 10;
const CONSOLE: Uart = Uart::FOURTH;
/// No interrupt says that a UART has room again, so one that is sending is looked at this often.
const SENDING_MICROS: u64 = 100;

struct Mps2 {
    clock: Clock,
    ports: [io::Serial<Line>; 2],
}

impl Board for Mps2 {
    fn write(&mut self, _: Stream, text: &str) {
        CONSOLE.write(text);
    }

    fn micros(&mut self) -> u64 {
        self.clock.ticks() / Clock::TICKS_PER_MICRO
    }

    /// `docs/security.md` says what it costs to have only the clock.
    fn entropy(&mut self) -> u32 {
        noise::draw().unwrap_or_else(|| self.clock.ticks() as u32)
    }

    fn secret_bits(&mut self) -> Option<u32> {
        noise::draw()
    }

    fn hardware(&mut self) -> Option<&mut dyn io::Hardware> {
        Some(&mut self.ports)
    }
}

impl Mps2 {
    fn nap(&mut self, mut until: u64) {
        if self.ports.iter().any(io::Serial::is_sending) {
            until = until.min(self.micros() + SENDING_MICROS);
        }
        line::unless_any_has_news(|| _ = self.clock.nap(until));
    }
}

fn settings() -> Settings<'static> {
    let mut settings = Settings::new(TRUSTED_KEYS, "serial send receive code");
    (settings.apps, settings.journal_pages) = (16, 9);
    (settings.storage, settings.log_bytes) = (4 << 10, 8 << 10);
    (settings.card_pages, settings.card) = (32, CardSizes::new(32 << 10, 8 << 10));
    settings
}

#[entry]
fn main() -> ! {
    static mut LINK: Link<FRAME> = Link::new();
    static mut BUFFER: [u64; BUFFER_BYTES / 8] = [0; _];
    CONSOLE.enable();
    let (clock, mut link_line) = (Clock::start(), Line::start(0));
    let port = |number| io::Serial::new(number, Line::start(number)).on_open(Line::configure);
    let mut board = Mps2 { clock, ports: [1, 2].map(port) };
    // SAFETY: `main` runs once, nothing else takes the store, and the handler has its own lock.
    let flash: Emulated<_> = unsafe {
        cortex_m::interrupt::enable();
        Emulated(memory::take_store())
    };

    let Ok(device) = &mut Device::new(BUFFER, flash, settings()) else {
        CONSOLE.write("mote: the flash holds a store that this firmware cannot read\n");
        loop {
            cortex_m::asm::wfi();
        }
    };
    loop {
        let is_busy = LINK.poll(device, &mut board, &mut link_line);
        match device.step(&mut board, SLICE) {
            Status::Sleeping { until } if !is_busy => board.nap(until),
            Status::Waiting if !is_busy => board.nap(u64::MAX),
            _ => {}
        }
    }
}

/// The message is never read, which lets the linker drop the code that formats it.
#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    reset()
}

extern "C" fn reset() -> ! {
    SCB::sys_reset()
}
