//! A device, whose link is the first UART. The apps' output is also copied to the second.

#![no_std]
#![no_main]

use core::cell::RefCell;
use core::panic::PanicInfo;

use cortex_m::interrupt::InterruptNumber;
use cortex_m::peripheral::{NVIC, SCB};
use cortex_m_rt::{entry, exception};
use critical_section::Mutex;
use heapless::Deque;
use mote_mps2_an386::clock::Clock;
use mote_mps2_an386::memory;
use mote_mps2_an386::uart::Uart;
use motevm::device::{Device, Emulated, Link, Port, PublicKey, Settings};
use motevm::{Board, Status, Stream};

const TRUSTED_KEYS: &[PublicKey] = &include!(concat!(env!("OUT_DIR"), "/trusted_keys.rs"));
const SLICE: u32 = 1000;
const FRAME: usize = 1024;
const BUFFER_BYTES: usize = 256 << 10;

static INPUT: Mutex<RefCell<Deque<u8, { 2 * FRAME }>>> = Mutex::new(RefCell::new(Deque::new()));

struct Mps2 {
    clock: Clock,
}

impl Board for Mps2 {
    fn write(&mut self, _: Stream, text: &str) {
        Uart::SECOND.write(text);
    }

    fn micros(&mut self) -> u64 {
        self.clock.ticks() / Clock::TICKS_PER_MICRO
    }

    /// The board has no source of noise. `docs/security.md` says what that costs.
    fn entropy(&mut self) -> u32 {
        self.clock.ticks() as u32
    }
}

struct Serial;

impl Port for Serial {
    fn take(&mut self) -> Option<u8> {
        critical_section::with(|token| INPUT.borrow_ref_mut(token).pop_front())
    }

    fn give(&mut self, byte: u8) -> bool {
        Uart::FIRST.try_write(byte)
    }
}

#[derive(Clone, Copy)]
struct Received;

// SAFETY: it is the first UART's interrupt for a byte on this board, and it never changes.
unsafe impl InterruptNumber for Received {
    fn number(self) -> u16 {
        0
    }
}

#[entry]
fn main() -> ! {
    static mut LINK: Link<FRAME> = Link::new();
    static mut BUFFER: [u64; BUFFER_BYTES / 8] = [0; _];
    Uart::FIRST.enable_with_input();
    Uart::SECOND.enable();
    let mut board = Mps2 { clock: Clock::start() };
    // SAFETY: `main` runs once, nothing else takes the store, and the handler has its own lock.
    let flash: Emulated<_> = unsafe {
        NVIC::unmask(Received);
        cortex_m::interrupt::enable();
        Emulated(memory::take_store())
    };

    let mut settings = Settings::new(TRUSTED_KEYS, "send receive code");
    (settings.apps, settings.journal_pages) = (16, 9);
    (settings.storage, settings.log_bytes) = (4 << 10, 8 << 10);
    let Ok(device) = &mut Device::new(BUFFER, flash, settings) else {
        Uart::SECOND.write("mote: the flash holds a store that this firmware cannot read\n");
        loop {
            cortex_m::asm::wfi();
        }
    };
    loop {
        let is_busy = LINK.poll(device, &mut board, &mut Serial);
        let until = match device.step(&mut board, SLICE) {
            Status::Sleeping { until } if !is_busy => until,
            Status::Waiting if !is_busy => u64::MAX,
            _ => continue,
        };
        // A byte that comes after the look still ends the nap, as its interrupt is then pending.
        critical_section::with(|token| {
            if INPUT.borrow_ref(token).is_empty() {
                board.clock.nap(until);
            }
        });
    }
}

/// The only interrupt that is ever taken is the UART's.
#[exception]
unsafe fn DefaultHandler(_: i16) {
    if let Some(byte) = Uart::FIRST.read() {
        _ = critical_section::with(|token| INPUT.borrow_ref_mut(token).push_back(byte));
    }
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
