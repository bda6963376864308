//! What a device is opened as, and so which capability it takes and what may be asked of it.

use crate::{Command, Device, MOST_BYTES, MOST_I2C_BYTES, Query, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Digital,
    Analog,
    Pwm,
    I2c,
    Spi,
    Serial,
}

impl Class {
    pub const ALL: [Class; 6] =
        [Class::Digital, Class::Analog, Class::Pwm, Class::I2c, Class::Spi, Class::Serial];

    /// There is none unless the settings make sense, and are for that kind of device.
    pub fn of(device: Device, settings: &Settings) -> Option<Class> {
        match (device, *settings) {
            (Device::Pin(Device::NO_PIN), _) => None,
            (Device::Pin(_), Settings::Digital(_)) => Some(Class::Digital),
            (Device::Pin(_), Settings::Analog { .. }) => Some(Class::Analog),
            (Device::Pin(_), Settings::Pwm { .. }) => Some(Class::Pwm),
            (Device::I2c { address: ..128, .. }, Settings::I2c(it)) if it.hz > 0 => {
                Some(Class::I2c)
            }
            (Device::Spi { .. }, Settings::Spi(it)) if it.hz > 0 && it.mode < 4 => Some(Class::Spi),
            (Device::Serial { .. }, Settings::Serial(it)) if it.baud > 0 => Some(Class::Serial),
            _ => None,
        }
    }

    /// Whether a capability is this whole class, or is narrowed to this device.
    pub fn is_granted_by(self, capability: &str, device: Device) -> bool {
        let name = ["digital", "analog", "pwm", "i2c", "spi", "serial"][self as usize];
        let Some(narrowing) = capability.strip_prefix(name) else { return false };
        let (prefix, radix, unit) = match device {
            _ if narrowing.is_empty() => return true,
            Device::Pin(pin) | Device::Spi { select: Some(pin), .. } => (":", 10, pin),
            Device::I2c { address, .. } => (":0x", 16, address.into()),
            Device::Serial { port } => (":", 10, port.into()),
            Device::Spi { select: None, .. } => return false,
        };
        narrowing.strip_prefix(prefix).is_some_and(|it| u16::from_str_radix(it, radix) == Ok(unit))
    }

    pub fn answers(self, query: Query) -> bool {
        match query {
            Query::Value => matches!(self, Class::Digital | Class::Analog),
            Query::Resolution => matches!(self, Class::Analog | Class::Pwm),
            Query::Hz => self == Class::Pwm,
            _ => self == Class::Serial,
        }
    }

    pub fn obeys(self, command: Command) -> bool {
        match command {
            Command::Write(value) => self == Class::Pwm || self == Class::Digital && value <= 1,
            _ => self == Class::Serial,
        }
    }

    /// The most bytes in one transfer, both ways together.
    pub fn longest_transfer(self) -> Option<usize> {
        match self {
            Class::I2c => Some(MOST_I2C_BYTES),
            Class::Spi | Class::Serial => Some(MOST_BYTES),
            _ => None,
        }
    }
}
