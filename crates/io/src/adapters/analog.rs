use super::require;
use crate::{Device, Error, Hardware, Query, Result, Settings};

/// One channel of a converter, for which embedded-hal has no trait. A closure will do.
pub trait AnalogPin {
    fn sample(&mut self) -> Result<u32>;
}

impl<F: FnMut() -> Result<u32>> AnalogPin for F {
    fn sample(&mut self) -> Result<u32> {
        self()
    }
}

pub struct Analog<T> {
    device: Device,
    pin: T,
    bits: u8,
}

impl<T: AnalogPin> Analog<T> {
    /// Its samples have this many bits.
    pub fn new(number: u16, pin: T, bits: u8) -> Self {
        Analog { device: Device::Pin(number), pin, bits }
    }
}

impl<T: AnalogPin> Hardware for Analog<T> {
    fn open(&mut self, device: Device, settings: &Settings) -> Result {
        require(device, self.device)?;
        matches!(settings, Settings::Analog { .. }).then_some(()).ok_or(Error::Unsupported)
    }

    fn close(&mut self, _: Device) {}

    fn query(&mut self, device: Device, query: Query) -> Result<u32> {
        require(device, self.device)?;
        match query {
            Query::Value => self.pin.sample(),
            Query::Resolution => Ok(self.bits.into()),
            _ => Err(Error::Unsupported),
        }
    }
}
