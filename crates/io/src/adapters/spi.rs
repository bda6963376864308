use embedded_hal::spi::{Operation, SpiDevice};

use super::{Configure, failed, require};
use crate::{Device, Error, Hardware, Result, Settings, SpiSettings};

/// One chip on a bus.
pub struct Spi<T> {
    device: Device,
    chip: T,
    configure: Configure<T, SpiSettings>,
}

impl<T: SpiDevice> Spi<T> {
    /// `select` is the number of the pin that `chip` drives, if it drives one.
    pub fn new(port: u8, select: Option<u16>, chip: T) -> Self {
        Spi { device: Device::Spi { port, select }, chip, configure: |_, _| Ok(()) }
    }

    pub fn on_open(self, configure: Configure<T, SpiSettings>) -> Self {
        Spi { configure, ..self }
    }
}

impl<T: SpiDevice> Hardware for Spi<T> {
    fn open(&mut self, device: Device, settings: &Settings) -> Result {
        require(device, self.device)?;
        let Settings::Spi(settings) = settings else { return Err(Error::Unsupported) };
        (self.configure)(&mut self.chip, settings)
    }

    fn close(&mut self, _: Device) {}

    fn transfer(&mut self, device: Device, write: &[u8], read: &mut [u8]) -> Result {
        require(device, self.device)?;
        // Some drivers refuse an empty operation.
        let outcome = match (write, read) {
            ([], []) => Ok(()),
            (write, []) => self.chip.write(write),
            ([], read) => self.chip.transfer_in_place(read),
            (write, read) => self
                .chip
                .transaction(&mut [Operation::Write(write), Operation::TransferInPlace(read)]),
        };
        outcome.map_err(failed)
    }
}
