//! The state of the simulated pins and buses, as time passes.

use std::collections::{BTreeMap, VecDeque};

use motevm::io::{Device, Mode, Settings};

use super::chip::Chip;
use super::clock::Clock;
use super::scenario::{Input, Scenario};
use super::trace::{Reading, Signal, Trace};

pub struct World {
    pub clock: Clock,
    pub trace: Option<Trace>,
    /// What the serial ports have sent, until it is taken.
    pub transmitted: Vec<u8>,
    /// The same with each byte's port, if anyone has asked for that.
    pub overheard: Option<Vec<(u8, u8)>>,
    /// By time, and then in the order that they were added.
    future: BTreeMap<(u64, u64), Happening>,
    added: u64,
    pub(super) open: BTreeMap<Device, Settings>,
    pub(super) pins: BTreeMap<u16, Pin>,
    pub(super) chips: BTreeMap<Device, Chip>,
    pub(super) ports: BTreeMap<u8, Port>,
    pub(super) news: VecDeque<Device>,
}

enum Happening {
    Input(Input),
    /// A serial port has finished a byte.
    Sent(u8),
}

#[derive(Default)]
pub(super) struct Pin {
    pub by_app: Option<bool>,
    by_scenario: Option<bool>,
    /// The outcome of those two and of its pull.
    pub level: Option<bool>,
    pub sample: u32,
}

#[derive(Default)]
pub(super) struct Port {
    pub input: VecDeque<u8>,
    pub output: VecDeque<u8>,
    pub micros_per_byte: u64,
    pub is_disconnected: bool,
    is_sending: bool,
}

impl World {
    pub fn new(clock: Clock, scenario: Scenario, trace: Option<Trace>) -> Self {
        let (future, open, pins, chips, ports, news, transmitted, overheard) = Default::default();
        let mut world = World {
            clock,
            trace,
            transmitted,
            overheard,
            future,
            added: 0,
            open,
            pins,
            chips,
            ports,
            news,
        };
        for (time, input) in scenario.into_inputs() {
            world.schedule(time, Happening::Input(input));
        }
        world
    }

    pub fn next_change(&self) -> Option<u64> {
        self.future.first_key_value().map(|(&(time, _), _)| time)
    }

    /// Lets all that is due happen, and gives the time.
    pub fn catch_up(&mut self) -> u64 {
        let now = self.clock.now();
        while let Some(due) = self.future.first_entry().filter(|entry| entry.key().0 <= now) {
            match due.remove_entry() {
                ((time, _), Happening::Input(input)) => self.apply(time, input),
                ((time, _), Happening::Sent(port)) => self.finish_byte(time, port),
            }
        }
        now
    }

    /// Sends what is still queued on the serial ports, without waiting for it.
    pub fn drain(&mut self) {
        while let Some(((time, _), happening)) = self.future.pop_first() {
            if let Happening::Sent(port) = happening {
                self.finish_byte(time, port);
            }
        }
    }

    /// What finds too many unread bytes before it is lost, as on a UART.
    pub fn receive(&mut self, port: u8, mut bytes: Vec<u8>) {
        const MOST_UNREAD: usize = 64 << 10;
        let now = self.catch_up();
        let state = self.ports.entry(port).or_default();
        bytes.truncate(MOST_UNREAD.saturating_sub(state.input.len()));
        if !bytes.is_empty() && !state.is_disconnected {
            self.apply(now, Input::Serial { port, bytes, disconnects: false });
        }
    }

    fn schedule(&mut self, time: u64, happening: Happening) {
        self.added += 1;
        self.future.insert((time, self.added), happening);
    }

    fn apply(&mut self, time: u64, input: Input) {
        match input {
            Input::Level { pin, is_high } => {
                self.pins.entry(pin).or_default().by_scenario = Some(is_high);
                if self.settle(time, pin) {
                    self.announce(Device::Pin(pin));
                }
            }
            Input::Sample { pin, value } => {
                self.pins.entry(pin).or_default().sample = value;
                self.record(time, Signal::Analog(pin), Reading::Real(value.into()));
            }
            Input::Serial { port, bytes, disconnects } => {
                for &byte in &bytes {
                    self.record(time, Signal::Bus("serial", port, "in"), Reading::Byte(byte));
                }
                let state = self.ports.entry(port).or_default();
                state.input.extend(bytes);
                state.is_disconnected = disconnects;
                self.announce(Device::Serial { port });
            }
            Input::Chip { device, command, reply, fault } => {
                let chip = self.chips.entry(device).or_default();
                chip.replies.extend(reply.map(|reply| (command, reply)));
                chip.fault = fault;
            }
        }
    }

    /// Works out a pin's level anew, and says whether that made an edge which the app asked for.
    pub(super) fn settle(&mut self, time: u64, number: u16) -> bool {
        let settings = match self.open.get(&Device::Pin(number)) {
            Some(Settings::Digital(settings)) => *settings,
            _ => Default::default(),
        };
        let pull = match settings.mode {
            Mode::InputPullUp => Some(true),
            Mode::InputPullDown => Some(false),
            _ => None,
        };
        let pin = self.pins.entry(number).or_default();
        let driven = pin.by_app.filter(|&is_high| !is_high || settings.mode == Mode::Output);
        let level = driven.or(pin.by_scenario).or(pull);
        let before = std::mem::replace(&mut pin.level, level);
        self.record(time, Signal::Pin(number), Reading::Level(level));
        for (device, chip) in &mut self.chips {
            if level != before
                && matches!(*device, Device::Spi { select, .. } if select == Some(number))
            {
                chip.restart_spi();
            }
        }
        settings.reports(before == Some(true), level == Some(true))
    }

    pub(super) fn start_sending(&mut self, time: u64, number: u8) {
        let port = self.ports.entry(number).or_default();
        if !port.is_sending && !port.output.is_empty() {
            port.is_sending = true;
            let done = time.saturating_add(port.micros_per_byte);
            self.schedule(done, Happening::Sent(number));
        }
    }

    fn finish_byte(&mut self, time: u64, number: u8) {
        let port = self.ports.entry(number).or_default();
        port.is_sending = false;
        let Some(byte) = port.output.pop_front() else { return };
        if port.output.is_empty() {
            self.announce(Device::Serial { port: number });
        }
        self.transmitted.push(byte);
        self.overheard.iter_mut().for_each(|bytes| bytes.push((number, byte)));
        self.record(time, Signal::Bus("serial", number, "out"), Reading::Byte(byte));
        self.start_sending(time, number);
    }

    pub(super) fn announce(&mut self, device: Device) {
        if self.open.contains_key(&device) && !self.news.contains(&device) {
            self.news.push_back(device);
        }
    }

    pub(super) fn record(&mut self, time: u64, signal: Signal, reading: Reading) {
        if let Some(trace) = &mut self.trace {
            trace.record(time, signal, reading);
        }
    }
}
