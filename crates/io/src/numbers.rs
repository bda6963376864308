//! Requests as the engines' libraries make them: in numbers.

use crate::{Class, Command, Device, Query, Settings};
use crate::{DigitalSettings, I2cSettings, Mode, SerialSettings, SpiSettings};

impl Settings {
    pub const MOST_NUMBERS: usize = 9;

    /// The first is the [`Class`]. A pin that is not given is [`Device::NO_PIN`].
    pub fn from_numbers(numbers: [u32; Self::MOST_NUMBERS]) -> Option<Settings> {
        let [class, first, ..] = numbers;
        let flag = |at: usize| numbers[at] != 0;
        let pins = numbers.map(|number| number as u16);
        let pin = |at: usize| Some(pins[at]).filter(|&pin| pin != Device::NO_PIN);
        Some(match *Class::ALL.get(class as usize)? {
            Class::Digital => Settings::Digital(DigitalSettings {
                mode: *Mode::ALL.get(first as usize)?,
                rising: flag(2),
                falling: flag(3),
                starts_high: flag(4),
                active_low: flag(5),
            }),
            Class::Analog => Settings::Analog { bits: flag(1).then_some(first) },
            Class::Pwm => Settings::Pwm { hz: flag(1).then_some(first) },
            Class::I2c => Settings::I2c(I2cSettings { hz: first, clock: pins[2], data: pins[3] }),
            Class::Spi => Settings::Spi(SpiSettings {
                hz: first,
                clock: pins[2],
                input: pin(3),
                output: pin(4),
                mode: numbers[5] as u8,
                selects_high: flag(6),
            }),
            Class::Serial => Settings::Serial(SerialSettings {
                baud: first,
                hardware_flow_control: flag(2),
                receive: pin(3),
                transmit: pin(4),
                data_terminal_ready: pin(5),
                request_to_send: pin(6),
                clear_to_send: pin(7),
                data_set_ready: pin(8),
            }),
        })
    }
}

impl Query {
    pub fn from_number(number: u32) -> Option<Query> {
        use Query::*;
        let all = [Value, Resolution, Hz, Readable, Writable, ClearToSend, DataSetReady];
        all.get(number as usize).copied()
    }
}

impl Command {
    pub fn from_numbers(number: u32, value: u32) -> Option<Command> {
        Some(match number {
            0 => Command::Write(value),
            1 => Command::DiscardInput,
            2 => Command::DiscardOutput,
            3 => Command::DataTerminalReady(value != 0),
            4 => Command::RequestToSend(value != 0),
            5 => Command::Break(value != 0),
            _ => return None,
        })
    }
}
