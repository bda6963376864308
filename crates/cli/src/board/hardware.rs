//! What an app can do to the simulated pins and buses. The board has every pin and port.

use motevm::io::{Command, Device, Error, Hardware, MOST_BYTES, Query, Result, Settings};

use super::scenario::ANALOG_BITS;
use super::trace::{Reading, Signal};
use super::world::World;

const PWM_BITS: u32 = 10;
const DEFAULT_PWM_HZ: u32 = 1000;
const SERIAL_QUEUE: usize = MOST_BYTES;

fn micros_for(bits: u64, hz: u32) -> u64 {
    (bits * 1_000_000).div_ceil(hz.max(1).into())
}

/// The pins that a device shares with the rest of its bus, and those that are its own.
fn pins_of(device: Device, settings: &Settings) -> [Vec<u16>; 2] {
    let given = |pins: &[Option<u16>]| pins.iter().flatten().copied().collect();
    match (device, settings) {
        (Device::Pin(pin), _) => [vec![], vec![pin]],
        (_, Settings::I2c(bus)) => [vec![bus.clock, bus.data], vec![]],
        (Device::Spi { select, .. }, Settings::Spi(bus)) => {
            [given(&[Some(bus.clock), bus.input, bus.output]), given(&[select])]
        }
        (_, Settings::Serial(port)) => {
            let outputs = [port.transmit, port.data_terminal_ready, port.request_to_send];
            let inputs = [port.receive, port.clear_to_send, port.data_set_ready];
            [vec![], given([outputs, inputs].as_flattened())]
        }
        _ => Default::default(),
    }
}

/// Whether two devices want one pin for different things, or one bus on different pins.
fn conflict(one: (Device, &Settings), other: (Device, &Settings)) -> bool {
    let [[shared, own], [other_shared, other_own]] = [one, other].map(|it| pins_of(it.0, it.1));
    let overlap = |one: &[u16], other: &[u16]| one.iter().any(|pin| other.contains(pin));
    let for_the_bus = match (one.0, other.0) {
        (Device::I2c { port, .. }, Device::I2c { port: other, .. }) if port == other => {
            shared != other_shared
        }
        (Device::Spi { port, .. }, Device::Spi { port: other, .. }) if port == other => {
            shared.first() != other_shared.first()
        }
        _ => overlap(&shared, &other_shared),
    };
    for_the_bus
        || overlap(&own, &other_own)
        || overlap(&own, &other_shared)
        || overlap(&shared, &other_own)
}

impl World {
    fn settings(&self, device: Device) -> Result<Settings> {
        self.open.get(&device).copied().ok_or(Error::Absent)
    }

    fn drive(&mut self, pin: u16, level: Option<bool>) {
        let now = self.catch_up();
        self.pins.entry(pin).or_default().by_app = level;
        self.settle(now, pin);
    }

    fn is_high(&self, pin: u16) -> bool {
        self.pins.get(&pin).is_some_and(|pin| pin.level == Some(true))
    }

    fn set_duty(&mut self, pin: u16, duty: u32) {
        let (now, share) = (self.catch_up(), f64::from(duty) / f64::from((1 << PWM_BITS) - 1));
        self.record(now, Signal::Pwm(pin), Reading::Real(share));
    }

    fn record_byte(&mut self, signal: Signal, byte: u8) {
        let now = self.catch_up();
        self.record(now, signal, Reading::Byte(byte));
    }

    fn i2c(&mut self, port: u8, address: u8, hz: u32, write: &[u8], read: &mut [u8]) -> Result {
        let outcome = match self.chips.get_mut(&Device::I2c { port, address }) {
            Some(chip) if chip.fault.is_none() => {
                chip.i2c_transaction(write, read);
                Ok(())
            }
            chip => Err(chip.and_then(|chip| chip.fault).unwrap_or(Error::NoAcknowledge)),
        };
        let lines = [("address", &[address][..]), ("out", write), ("in", read)];
        for (line, bytes) in lines.into_iter().take(if outcome.is_ok() { 3 } else { 1 }) {
            for &byte in bytes {
                self.record_byte(Signal::Bus("i2c", port, line), byte);
                self.clock.spend(micros_for(9, hz));
            }
        }
        outcome
    }

    /// The chip that hears an SPI transfer. An app that selects by itself may have made several
    /// transfers into one transaction.
    fn select(&mut self, port: u8, select: Option<u16>, selects_high: bool) -> Device {
        let is_driven = |pin| self.pins.get(&pin).and_then(|it| it.by_app) == Some(selects_high);
        let by_app = self.chips.keys().copied().find(|&chip| {
            matches!(chip, Device::Spi { port: its, select: Some(pin) } if its == port && is_driven(pin))
        });
        by_app.filter(|_| select.is_none()).unwrap_or_else(|| {
            let device = Device::Spi { port, select };
            self.chips.entry(device).and_modify(|chip| chip.restart_spi());
            device
        })
    }

    fn exchange(&mut self, port: u8, chip: Device, hz: u32, byte: u8) -> u8 {
        let answer = self.chips.get_mut(&chip).map_or(0, |chip| chip.exchange_spi(byte));
        self.record_byte(Signal::Bus("spi", port, "out"), byte);
        self.record_byte(Signal::Bus("spi", port, "in"), answer);
        self.clock.spend(micros_for(8, hz));
        answer
    }

    /// Drives a pin that a device may not have been given.
    fn show(&mut self, pin: Option<u16>, level: Option<bool>) {
        if let Some(pin) = pin {
            let now = self.catch_up();
            self.record(now, Signal::Pin(pin), Reading::Level(level));
        }
    }
}

impl Hardware for World {
    fn open(&mut self, device: Device, settings: &Settings) -> Result {
        self.catch_up();
        if self.open.iter().any(|(&other, its)| conflict((device, settings), (other, its))) {
            return Err(Error::Busy);
        }
        self.open.insert(device, *settings);
        match (device, settings) {
            (Device::Pin(pin), Settings::Digital(digital)) => {
                self.drive(pin, digital.mode.is_output().then_some(digital.starts_high));
            }
            (Device::Pin(pin), Settings::Pwm { .. }) => self.set_duty(pin, 0),
            (Device::Spi { select, .. }, Settings::Spi(bus)) => {
                self.show(select, Some(!bus.selects_high));
            }
            (Device::Serial { port }, Settings::Serial(serial)) => {
                self.ports.entry(port).or_default().micros_per_byte = micros_for(10, serial.baud);
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, device: Device) {
        self.catch_up();
        self.news.retain(|&other| other != device);
        match (device, self.open.remove(&device)) {
            (Device::Pin(pin), Some(Settings::Digital(_))) => self.drive(pin, None),
            (Device::Pin(pin), Some(Settings::Pwm { .. })) => self.set_duty(pin, 0),
            (Device::Spi { select, .. }, Some(_)) => self.show(select, None),
            (Device::Serial { port }, Some(_)) => self.ports.entry(port).or_default().input.clear(),
            _ => {}
        }
    }

    fn query(&mut self, device: Device, query: Query) -> Result<u32> {
        self.catch_up();
        Ok(match (device, self.settings(device)?, query) {
            (Device::Pin(pin), Settings::Digital(_), Query::Value) => self.is_high(pin).into(),
            (Device::Pin(pin), Settings::Analog { .. }, Query::Value) => {
                self.pins.get(&pin).map_or(0, |pin| pin.sample)
            }
            (_, Settings::Analog { .. }, Query::Resolution) => ANALOG_BITS,
            (_, Settings::Pwm { .. }, Query::Resolution) => PWM_BITS,
            (_, Settings::Pwm { hz }, Query::Hz) => hz.unwrap_or(DEFAULT_PWM_HZ),
            (_, Settings::Serial(serial), Query::ClearToSend) => {
                serial.clear_to_send.is_some_and(|pin| self.is_high(pin)).into()
            }
            (_, Settings::Serial(serial), Query::DataSetReady) => {
                serial.data_set_ready.is_some_and(|pin| self.is_high(pin)).into()
            }
            (Device::Serial { port }, _, Query::Readable | Query::Writable) => {
                let port = self.ports.entry(port).or_default();
                match query {
                    Query::Readable if !port.input.is_empty() => port.input.len() as u32,
                    _ if port.is_disconnected => return Err(Error::Failed),
                    Query::Readable => 0,
                    _ => SERIAL_QUEUE.saturating_sub(port.output.len()) as u32,
                }
            }
            _ => return Err(Error::Unsupported),
        })
    }

    fn command(&mut self, device: Device, command: Command) -> Result {
        self.catch_up();
        match (device, self.settings(device)?, command) {
            (Device::Pin(pin), Settings::Digital(_), Command::Write(level)) => {
                self.drive(pin, Some(level != 0));
            }
            (Device::Pin(pin), Settings::Pwm { .. }, Command::Write(duty)) => {
                self.set_duty(pin, duty);
            }
            (Device::Serial { port }, _, Command::DiscardInput) => {
                self.ports.entry(port).or_default().input.clear();
            }
            (Device::Serial { port }, _, Command::DiscardOutput) => {
                self.ports.entry(port).or_default().output.clear();
                self.announce(device);
            }
            (_, Settings::Serial(serial), Command::DataTerminalReady(level)) => {
                self.show(serial.data_terminal_ready, Some(level));
            }
            (_, Settings::Serial(serial), Command::RequestToSend(level)) => {
                self.show(serial.request_to_send, Some(level));
            }
            (_, Settings::Serial(serial), Command::Break(is_on)) => {
                self.show(serial.transmit, Some(!is_on));
            }
            _ => return Err(Error::Unsupported),
        }
        Ok(())
    }

    fn transfer(&mut self, device: Device, write: &[u8], read: &mut [u8]) -> Result {
        let now = self.catch_up();
        match (device, self.settings(device)?) {
            (Device::I2c { port, address }, Settings::I2c(bus)) => {
                self.i2c(port, address, bus.hz, write, read)?;
            }
            (Device::Spi { port, select }, Settings::Spi(bus)) => {
                let chip = self.select(port, select, bus.selects_high);
                self.show(select, Some(bus.selects_high));
                write.iter().for_each(|&byte| _ = self.exchange(port, chip, bus.hz, byte));
                read.iter_mut().for_each(|byte| *byte = self.exchange(port, chip, bus.hz, *byte));
                self.show(select, Some(!bus.selects_high));
            }
            (Device::Serial { port }, _) => {
                let state = self.ports.entry(port).or_default();
                read.fill_with(|| state.input.pop_front().unwrap_or(0));
                state.output.extend(write);
                self.start_sending(now, port);
            }
            _ => return Err(Error::Unsupported),
        }
        Ok(())
    }

    fn poll(&mut self) -> Option<Device> {
        if self.next_change().is_some() {
            self.catch_up();
        }
        self.news.pop_front()
    }
}
