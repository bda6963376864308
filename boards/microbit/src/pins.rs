//! Digital pins, by the chip's own numbers. Edges are found by looking each millisecond.

use motevm::io::{Command, Device, Error, Hardware, Mode, Query, Result, Settings};
use nrf51_pac::GPIO;

use crate::clock::Clock;
use crate::uart::{RECEIVE_PIN, TRANSMIT_PIN};

const AVAILABLE: u32 = (u32::MAX >> 1) & !(1 << TRANSMIT_PIN | 1 << RECEIVE_PIN);
const POLL_MICROS: u32 = 1000;

/// Each field has a bit for each pin.
pub struct Pins {
    gpio: GPIO,
    reports_rising: u32,
    reports_falling: u32,
    was_high: u32,
}

impl Pins {
    pub fn new(gpio: GPIO) -> Self {
        Pins { gpio, reports_rising: 0, reports_falling: 0, was_high: 0 }
    }

    pub fn longest_nap(&self) -> u32 {
        if self.reports_rising | self.reports_falling == 0 {
            Clock::LONGEST_NAP
        } else {
            POLL_MICROS
        }
    }

    fn levels(&self) -> u32 {
        self.gpio.in_.read().bits()
    }

    fn drive(&self, pin: usize, is_high: bool) {
        // SAFETY: any bits will do.
        match is_high {
            true => self.gpio.outset.write(|pins| unsafe { pins.bits(1 << pin) }),
            false => self.gpio.outclr.write(|pins| unsafe { pins.bits(1 << pin) }),
        }
    }
}

fn number(device: Device) -> Result<usize> {
    match device {
        Device::Pin(pin @ ..32) if AVAILABLE >> pin & 1 != 0 => Ok(pin.into()),
        _ => Err(Error::Absent),
    }
}

impl Hardware for Pins {
    fn open(&mut self, device: Device, settings: &Settings) -> Result {
        let pin = number(device)?;
        let Settings::Digital(settings) = settings else { return Err(Error::Unsupported) };
        if settings.mode == Mode::InputPullUpDown {
            return Err(Error::Unsupported);
        }
        self.drive(pin, settings.starts_high);
        self.gpio.pin_cnf[pin].write(|config| match settings.mode {
            Mode::InputPullUp => config.input().connect().pull().pullup(),
            Mode::InputPullDown => config.input().connect().pull().pulldown(),
            Mode::Output => config.input().connect().dir().output(),
            Mode::OutputOpenDrain => config.input().connect().dir().output().drive().s0d1(),
            _ => config.input().connect(),
        });
        self.reports_rising |= u32::from(settings.rising) << pin;
        self.reports_falling |= u32::from(settings.falling) << pin;
        self.was_high ^= (self.was_high ^ self.levels()) & 1 << pin;
        Ok(())
    }

    /// The pin is left disconnected, as it is after a reset.
    fn close(&mut self, device: Device) {
        let Ok(pin) = number(device) else { return };
        self.gpio.pin_cnf[pin].reset();
        self.reports_rising &= !(1 << pin);
        self.reports_falling &= !(1 << pin);
    }

    fn query(&mut self, device: Device, query: Query) -> Result<u32> {
        let pin = number(device)?;
        (query == Query::Value).then(|| self.levels() >> pin & 1).ok_or(Error::Unsupported)
    }

    fn command(&mut self, device: Device, command: Command) -> Result {
        let Command::Write(level) = command else { return Err(Error::Unsupported) };
        number(device).map(|pin| self.drive(pin, level != 0))
    }

    fn poll(&mut self) -> Option<Device> {
        let levels = self.levels();
        let changed = levels ^ self.was_high;
        let news = changed & (levels & self.reports_rising | !levels & self.reports_falling);
        // One pin's news is given now, and the others' wait.
        let first = news & news.wrapping_neg();
        self.was_high ^= changed & !news | first;
        first.checked_ilog2().map(|pin| Device::Pin(pin as u16))
    }
}
