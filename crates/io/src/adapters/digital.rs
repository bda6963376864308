use embedded_hal::digital::{InputPin, OutputPin};

use super::{Configure, failed, require};
use crate::{Command, Device, DigitalSettings, Error, Hardware, Query, Result, Settings};

/// What the three adapters share. Its methods need only the trait that they use.
struct Line<T> {
    device: Device,
    pin: T,
    configure: Configure<T, DigitalSettings>,
    /// While it is open.
    settings: Option<DigitalSettings>,
    /// As of the latest poll. It is `None` if the pin could not be read.
    was_high: Option<bool>,
}

impl<T> Line<T> {
    fn open(&mut self, settings: &DigitalSettings) -> Result {
        (self.configure)(&mut self.pin, settings)?;
        self.settings = Some(*settings);
        Ok(())
    }

    fn close(&mut self, device: Device) -> Option<DigitalSettings> {
        self.settings.take_if(|_| device == self.device)
    }
}

impl<T: InputPin> Line<T> {
    fn open_input(&mut self, settings: &DigitalSettings) -> Result {
        self.open(settings)?;
        self.was_high = Some(self.pin.is_high().map_err(failed)?);
        Ok(())
    }

    fn query(&mut self, device: Device, query: Query) -> Result<u32> {
        require(device, self.device)?;
        match query {
            Query::Value => self.pin.is_high().map(u32::from).map_err(failed),
            _ => Err(Error::Unsupported),
        }
    }

    fn poll(&mut self) -> Option<Device> {
        let settings = self.settings.filter(|settings| settings.rising || settings.falling)?;
        let is_high = self.pin.is_high().ok();
        let was_high = core::mem::replace(&mut self.was_high, is_high)?;
        is_high.is_none_or(|is_high| settings.reports(was_high, is_high)).then_some(self.device)
    }
}

impl<T: OutputPin> Line<T> {
    fn open_output(&mut self, settings: &DigitalSettings) -> Result {
        self.open(settings)?;
        self.pin.set_state(settings.starts_high.into()).map_err(failed)
    }

    fn close_output(&mut self, device: Device) {
        if let Some(settings) = self.close(device).filter(|settings| settings.mode.is_output()) {
            _ = self.pin.set_state(settings.active_low.into());
        }
    }

    fn command(&mut self, device: Device, command: Command) -> Result {
        require(device, self.device)?;
        match command {
            Command::Write(level) => self.pin.set_state((level != 0).into()).map_err(failed),
            _ => Err(Error::Unsupported),
        }
    }
}

macro_rules! adapter {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        pub struct $name<T>(Line<T>);

        impl<T> $name<T> {
            pub fn new(number: u16, pin: T) -> Self {
                let device = Device::Pin(number);
                Self(Line { device, pin, configure: |_, _| Ok(()), settings: None, was_high: None })
            }

            pub fn on_open(self, configure: Configure<T, DigitalSettings>) -> Self {
                Self(Line { configure, ..self.0 })
            }
        }
    };
}

adapter! {
    /// An input. It finds edges by polling, so it misses a pulse that falls between two polls.
    Input
}
adapter! {
    /// An output. It is turned off when it is closed.
    Output
}
adapter! {
    /// A pin that an app may open either way. Give it an `on_open` that sets its direction.
    InputOutput
}

impl<T: InputPin> Hardware for Input<T> {
    fn open(&mut self, device: Device, settings: &Settings) -> Result {
        require(device, self.0.device)?;
        match settings {
            Settings::Digital(settings) if !settings.mode.is_output() => {
                self.0.open_input(settings)
            }
            _ => Err(Error::Unsupported),
        }
    }

    fn close(&mut self, device: Device) {
        self.0.close(device);
    }

    fn query(&mut self, device: Device, query: Query) -> Result<u32> {
        self.0.query(device, query)
    }

    fn poll(&mut self) -> Option<Device> {
        self.0.poll()
    }
}

impl<T: OutputPin> Hardware for Output<T> {
    fn open(&mut self, device: Device, settings: &Settings) -> Result {
        require(device, self.0.device)?;
        match settings {
            Settings::Digital(settings) if settings.mode.is_output() => {
                self.0.open_output(settings)
            }
            _ => Err(Error::Unsupported),
        }
    }

    fn close(&mut self, device: Device) {
        self.0.close_output(device);
    }

    fn command(&mut self, device: Device, command: Command) -> Result {
        self.0.command(device, command)
    }
}

impl<T: InputPin + OutputPin> Hardware for InputOutput<T> {
    fn open(&mut self, device: Device, settings: &Settings) -> Result {
        require(device, self.0.device)?;
        match settings {
            Settings::Digital(settings) if settings.mode.is_output() => {
                self.0.open_output(settings)
            }
            Settings::Digital(settings) => self.0.open_input(settings),
            _ => Err(Error::Unsupported),
        }
    }

    fn close(&mut self, device: Device) {
        self.0.close_output(device);
    }

    fn query(&mut self, device: Device, query: Query) -> Result<u32> {
        self.0.query(device, query)
    }

    fn command(&mut self, device: Device, command: Command) -> Result {
        self.0.command(device, command)
    }

    fn poll(&mut self) -> Option<Device> {
        self.0.poll()
    }
}
