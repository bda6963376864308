//! The UART at 115,200 baud. The chip holds six bytes, so an interrupt moves them to and from queues.

use core::cell::RefCell;

use cortex_m::peripheral::NVIC;
use critical_section::Mutex;
use heapless::Deque;
use motevm::device::Port;
use nrf51_pac::{GPIO, Interrupt, UART0, interrupt};

use crate::settings::FRAME;

pub const TRANSMIT_PIN: usize = 24;
pub const RECEIVE_PIN: usize = 25;

struct Queues {
    /// It holds a frame, so that none is lost to a long slice.
    input: Deque<u8, { FRAME + 32 }>,
    output: Deque<u8, 64>,
    is_sending: bool,
}

static QUEUES: Mutex<RefCell<Queues>> = Mutex::new(RefCell::new(Queues {
    input: Deque::new(),
    output: Deque::new(),
    is_sending: false,
}));

fn with_queues<T>(work: impl FnOnce(&mut Queues) -> T) -> T {
    critical_section::with(|token| work(&mut QUEUES.borrow_ref_mut(token)))
}

pub struct Uart(());

impl Uart {
    pub fn start(uart: UART0, pins: &GPIO) -> Self {
        // SAFETY: they are pins of the chip, a task takes a one, and the handler has its own lock.
        unsafe {
            pins.outset.write(|levels| levels.bits(1 << TRANSMIT_PIN));
            pins.pin_cnf[TRANSMIT_PIN].write(|pin| pin.dir().output());
            pins.pin_cnf[RECEIVE_PIN].write(|pin| pin.input().connect());
            uart.pseltxd.write(|pin| pin.bits(TRANSMIT_PIN as u32));
            uart.pselrxd.write(|pin| pin.bits(RECEIVE_PIN as u32));
            uart.baudrate.write(|rate| rate.baudrate().baud115200());
            uart.enable.write(|enable| enable.enable().enabled());
            uart.intenset.write(|interrupts| interrupts.rxdrdy().set().txdrdy().set());
            uart.tasks_startrx.write(|task| task.bits(1));
            uart.tasks_starttx.write(|task| task.bits(1));
            NVIC::unmask(Interrupt::UART0);
        }
        Uart(())
    }

    pub fn has_input(&self) -> bool {
        with_queues(|queues| !queues.input.is_empty())
    }
}

impl Port for Uart {
    fn take(&mut self) -> Option<u8> {
        with_queues(|queues| queues.input.pop_front())
    }

    fn give(&mut self, byte: u8) -> bool {
        let had_room = with_queues(|queues| queues.output.push_back(byte).is_ok());
        NVIC::pend(Interrupt::UART0);
        had_room
    }
}

#[interrupt]
fn UART0() {
    // SAFETY: after `Uart::start`, only this handler uses the registers. An event takes a zero.
    with_queues(|queues| unsafe {
        let uart = &*UART0::ptr();
        if uart.events_rxdrdy.read().bits() != 0 {
            uart.events_rxdrdy.write(|event| event.bits(0));
            _ = queues.input.push_back(uart.rxd.read().rxd().bits());
        }
        if uart.events_txdrdy.read().bits() != 0 {
            uart.events_txdrdy.write(|event| event.bits(0));
            queues.is_sending = false;
        }
        if !queues.is_sending
            && let Some(byte) = queues.output.pop_front()
        {
            queues.is_sending = true;
            uart.txd.write(|data| data.txd().bits(byte));
        }
    });
}
