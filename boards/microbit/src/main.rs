//! A device on the BBC micro:bit v1. Its link is the UART that the board's USB port carries.

#![no_std]
#![no_main]

mod clock;
mod flash;
#[cfg(not(feature = "card"))]
mod pins;
mod settings;
mod uart;

use core::panic::PanicInfo;
use core::slice;

use cortex_m::peripheral::SCB;
use cortex_m_rt::{entry, exception};
use mote_intrinsics as _;
use motevm::device::{Device, Link};
use motevm::{Board, Status, Stream};
use nrf51_pac::{Peripherals, RNG};

use self::clock::Clock;
use self::flash::Nvmc;
use self::settings::FRAME;
use self::uart::Uart;

/// Short enough that the UART's queue does not fill meanwhile.
const SLICE: u32 = 200;

struct Microbit {
    clock: Clock,
    #[cfg(not(feature = "card"))]
    pins: pins::Pins,
    noise: RNG,
}

impl Board for Microbit {
    /// The link has the only UART, and `mote logs` reads the device's own copy.
    fn write(&mut self, _: Stream, _: &str) {}

    fn micros(&mut self) -> u64 {
        self.clock.micros()
    }

    fn entropy(&mut self) -> u32 {
        let noise = &self.noise;
        noise.config.write(|config| config.dercen().enabled());
        // SAFETY: a task takes a one, and an event a zero.
        unsafe {
            noise.tasks_start.write(|task| task.bits(1));
            let bits = (0..4).fold(0, |bits, _| {
                noise.events_valrdy.write(|event| event.bits(0));
                while noise.events_valrdy.read().bits() == 0 {}
                bits << 8 | noise.value.read().bits()
            });
            noise.tasks_stop.write(|task| task.bits(1));
            bits
        }
    }

    /// The generator samples thermal noise, and its bias is corrected.
    #[cfg(feature = "card")]
    fn secret_bits(&mut self) -> Option<u32> {
        Some(self.entropy())
    }

    #[cfg(not(feature = "card"))]
    fn hardware(&mut self) -> Option<&mut dyn motevm::io::Hardware> {
        Some(&mut self.pins)
    }
}

impl Microbit {
    fn nap(&mut self, until: u64) {
        let longest = core::cfg_select! {
            feature = "card" => Clock::LONGEST_NAP,
            _ => self.pins.longest_nap(),
        };
        self.clock.nap(until, longest);
    }
}

#[entry]
fn main() -> ! {
    static mut LINK: Link<FRAME> = Link::new();
    // SAFETY: `main` runs once, and nothing else takes the peripherals or the buffer.
    let (chip, buffer) = unsafe { (Peripherals::steal(), take_buffer()) };
    let clock = Clock::start(chip.CLOCK, chip.TIMER0);
    let mut uart = Uart::start(chip.UART0, &chip.GPIO);
    let mut board = Microbit {
        clock,
        #[cfg(not(feature = "card"))]
        pins: pins::Pins::new(chip.GPIO),
        noise: chip.RNG,
    };

    // A store that this firmware cannot read is left as it is, for firmware that can.
    let Ok(device) = &mut Device::new(buffer, Nvmc(chip.NVMC), settings::settings()) else {
        loop {
            cortex_m::asm::wfi();
        }
    };
    loop {
        let is_busy = LINK.poll(device, &mut board, &mut uart);
        let until = match device.step(&mut board, SLICE) {
            Status::Sleeping { until } if !is_busy => until,
            Status::Waiting if !is_busy => u64::MAX,
            _ => continue,
        };
        // A byte that comes after the look still ends the nap, as its interrupt is then pending.
        critical_section::with(|_| {
            if !uart.has_input() {
                board.nap(until);
            }
        });
    }
}

/// # Safety
///
/// It may be called only once.
unsafe fn take_buffer() -> &'static mut [u64] {
    unsafe extern "C" {
        static mut _buffer_start: u64;
        static _buffer_end: u64;
    }
    let (start, end) = (&raw mut _buffer_start, &raw const _buffer_end);
    // SAFETY: memory.x gives the region to nothing else.
    unsafe { slice::from_raw_parts_mut(start, (end.addr() - start.addr()) / size_of::<u64>()) }
}

/// The message is never read, which lets the linker drop the code that formats it.
#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    SCB::sys_reset()
}

#[exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    SCB::sys_reset()
}
