//! The first three UARTs, as embedded-io streams. Each holds one byte, so an interrupt queues what comes.

use core::cell::RefCell;
use core::convert::Infallible;
use core::mem;

use cortex_m::interrupt::InterruptNumber;
use cortex_m::peripheral::NVIC;
use cortex_m_rt::exception;
use critical_section::Mutex;
use embedded_io::{ErrorType, Read, ReadReady, Write, WriteReady};
use heapless::Deque;
use mote_mps2_an386::uart::Uart;
use motevm::io;

/// The link's. A queue holds two, so that none is lost to a long slice.
pub const FRAME: usize = 1024;

const UARTS: [Uart; 3] = [Uart::FIRST, Uart::SECOND, Uart::THIRD];

struct Input {
    queues: [Deque<u8, { 2 * FRAME }>; UARTS.len()],
    has_news: bool,
}

static INPUT: Mutex<RefCell<Input>> =
    Mutex::new(RefCell::new(Input { queues: [const { Deque::new() }; _], has_news: false }));

fn with_input<T>(work: impl FnOnce(&mut Input) -> T) -> T {
    critical_section::with(|token| work(&mut INPUT.borrow_ref_mut(token)))
}

/// Naps if no byte has come since the last call. One that comes after the look still ends the nap, as
/// its interrupt is then pending.
pub fn unless_any_has_news(nap: impl FnOnce()) {
    with_input(|input| {
        if !mem::take(&mut input.has_news) {
            nap();
        }
    });
}

#[derive(Clone, Copy)]
pub struct Line(usize);

// SAFETY: it is that UART's interrupt for a byte on this board, and it never changes.
unsafe impl InterruptNumber for Line {
    fn number(self) -> u16 {
        2 * self.0 as u16
    }
}

impl Line {
    pub fn start(number: u8) -> Self {
        let line = Line(number.into());
        line.uart().enable_with_input();
        // SAFETY: the handler has its own lock.
        unsafe { NVIC::unmask(line) };
        line
    }

    pub fn configure(&mut self, settings: &io::SerialSettings) -> io::Result {
        let is_set = !settings.hardware_flow_control && self.uart().set_baud(settings.baud);
        is_set.then_some(()).ok_or(io::Error::Unsupported)
    }

    fn uart(self) -> Uart {
        UARTS[self.0]
    }
}

impl ErrorType for Line {
    type Error = Infallible;
}

impl ReadReady for Line {
    fn read_ready(&mut self) -> Result<bool, Infallible> {
        Ok(with_input(|input| !input.queues[self.0].is_empty()))
    }
}

impl Read for Line {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Infallible> {
        let Some(first) = buffer.first_mut() else { return Ok(0) };
        loop {
            if let Some(byte) = with_input(|input| input.queues[self.0].pop_front()) {
                *first = byte;
                return Ok(1);
            }
        }
    }
}

impl WriteReady for Line {
    fn write_ready(&mut self) -> Result<bool, Infallible> {
        Ok(self.uart().has_room())
    }
}

impl Write for Line {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        Ok(bytes.first().map(|&byte| self.uart().write_byte(byte)).map_or(0, |()| 1))
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        while !self.uart().has_room() {}
        Ok(())
    }
}

/// The only interrupts that are ever taken are these UARTs'.
#[exception]
unsafe fn DefaultHandler(interrupt: i16) {
    let number = interrupt as usize / 2;
    if let Some(byte) = UARTS.get(number).and_then(|uart| uart.read()) {
        with_input(|input| {
            _ = input.queues[number].push_back(byte);
            input.has_news = true;
        });
    }
}
