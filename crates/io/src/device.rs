//! What one process at a time may hold.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Device {
    /// Digital, analog and PWM pins share one set of numbers.
    Pin(u16),
    I2c {
        port: u8,
        address: u8,
    },
    /// Without a select pin, the app selects the chip by itself.
    Spi {
        port: u8,
        select: Option<u16>,
    },
    Serial {
        port: u8,
    },
}

/// An id is one of the four kinds, plus the port times 2^16, plus the pin or the address.
impl Device {
    pub const PIN: u32 = 1 << 24;
    pub const I2C: u32 = 2 << 24;
    pub const SPI: u32 = 3 << 24;
    pub const SERIAL: u32 = 4 << 24;
    /// Stands for a pin that was not given, so no real pin has this number.
    pub const NO_PIN: u16 = u16::MAX;

    /// The number of the kernel's resource for it.
    pub const fn id(self) -> u32 {
        let (kind, port, unit) = match self {
            Device::Pin(pin) => (Self::PIN, 0, pin),
            Device::I2c { port, address } => (Self::I2C, port, address as u16),
            Device::Spi { port, select: Some(pin) } => (Self::SPI, port, pin),
            Device::Spi { port, select: None } => (Self::SPI, port, Self::NO_PIN),
            Device::Serial { port } => (Self::SERIAL, port, 0),
        };
        kind | (port as u32) << 16 | unit as u32
    }

    pub fn from_id(id: u32) -> Option<Device> {
        let (port, unit) = ((id >> 16) as u8, id as u16);
        Some(match id & 0xff00_0000 {
            Self::PIN => Device::Pin(unit),
            Self::I2C => Device::I2c { port, address: unit as u8 },
            Self::SPI => Device::Spi { port, select: (unit != Self::NO_PIN).then_some(unit) },
            Self::SERIAL => Device::Serial { port },
            _ => return None,
        })
    }
}
