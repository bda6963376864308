use embedded_hal::i2c::{self, Error as _, ErrorKind};

use super::Configure;
use crate::{Device, Error, Hardware, I2cSettings, Result, Settings};

/// A bus, with every address on it.
pub struct I2c<T> {
    port: u8,
    bus: T,
    configure: Configure<T, I2cSettings>,
}

impl<T: i2c::I2c> I2c<T> {
    pub fn new(port: u8, bus: T) -> Self {
        I2c { port, bus, configure: |_, _| Ok(()) }
    }

    pub fn on_open(self, configure: Configure<T, I2cSettings>) -> Self {
        I2c { configure, ..self }
    }

    fn address(&self, device: Device) -> Result<u8> {
        match device {
            Device::I2c { port, address } if port == self.port => Ok(address),
            _ => Err(Error::Absent),
        }
    }
}

impl<T: i2c::I2c> Hardware for I2c<T> {
    fn open(&mut self, device: Device, settings: &Settings) -> Result {
        self.address(device)?;
        let Settings::I2c(settings) = settings else { return Err(Error::Unsupported) };
        (self.configure)(&mut self.bus, settings)
    }

    fn close(&mut self, _: Device) {}

    fn transfer(&mut self, device: Device, write: &[u8], read: &mut [u8]) -> Result {
        let address = self.address(device)?;
        let outcome = match (write, read) {
            (write, []) => self.bus.write(address, write),
            ([], read) => self.bus.read(address, read),
            (write, read) => self.bus.write_read(address, write, read),
        };
        outcome.map_err(|error| match error.kind() {
            ErrorKind::NoAcknowledge(_) => Error::NoAcknowledge,
            _ => Error::Failed,
        })
    }
}
