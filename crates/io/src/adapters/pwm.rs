use embedded_hal::pwm::SetDutyCycle;

use super::{failed, require};
use crate::{Command, Device, Error, Hardware, Query, Result, Settings};

/// A PWM output. It is off when it is opened, and again when it is closed.
pub struct Pwm<T> {
    device: Device,
    pin: T,
    hz: u32,
    tune: Option<fn(&mut T, u32) -> Result<u32>>,
}

impl<T: SetDutyCycle> Pwm<T> {
    /// `hz` is the frequency that the firmware gave it.
    pub fn new(number: u16, pin: T, hz: u32) -> Self {
        Pwm { device: Device::Pin(number), pin, hz, tune: None }
    }

    /// `tune` gets the frequency that an app asks for, and gives the one that it has set.
    pub fn on_open(self, tune: fn(&mut T, u32) -> Result<u32>) -> Self {
        Pwm { tune: Some(tune), ..self }
    }

    /// As many bits as the timer can tell apart.
    fn bits(&self) -> u32 {
        (u32::from(self.pin.max_duty_cycle().max(1)) + 1).ilog2()
    }
}

impl<T: SetDutyCycle> Hardware for Pwm<T> {
    fn open(&mut self, device: Device, settings: &Settings) -> Result {
        require(device, self.device)?;
        let Settings::Pwm { hz } = *settings else { return Err(Error::Unsupported) };
        if let Some((tune, hz)) = self.tune.zip(hz) {
            self.hz = tune(&mut self.pin, hz)?;
        }
        self.pin.set_duty_cycle_fully_off().map_err(failed)
    }

    fn close(&mut self, device: Device) {
        if device == self.device {
            _ = self.pin.set_duty_cycle_fully_off();
        }
    }

    fn query(&mut self, device: Device, query: Query) -> Result<u32> {
        require(device, self.device)?;
        match query {
            Query::Resolution => Ok(self.bits()),
            Query::Hz => Ok(self.hz),
            _ => Err(Error::Unsupported),
        }
    }

    fn command(&mut self, device: Device, command: Command) -> Result {
        require(device, self.device)?;
        let Command::Write(duty) = command else { return Err(Error::Unsupported) };
        let full = (1 << self.bits()) - 1;
        self.pin.set_duty_cycle_fraction(duty.min(full) as u16, full as u16).map_err(failed)
    }
}
