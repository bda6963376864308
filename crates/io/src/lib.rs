//! Pins and buses. Firmware implements [`Hardware`], or makes a tuple of the adapters, which wrap
//! the types of any HAL for embedded-hal 1.0 and embedded-io.
//!
//! ```
//! # use embedded_hal::{digital::{InputPin, OutputPin}, i2c::I2c};
//! # use mote_io as io;
//! fn wire(button: impl InputPin, led: impl OutputPin, bus: impl I2c) -> impl io::Hardware {
//!     (io::Input::new(2, button), io::Output::new(13, led), io::I2c::new(0, bus))
//! }
//! ```

#![no_std]
#![forbid(unsafe_code)]

mod adapters;
mod class;
mod device;
mod groups;
mod hardware;
mod numbers;
mod settings;

pub use adapters::{
    Analog, AnalogPin, Configure, I2c, Input, InputOutput, Output, Pwm, Serial, Spi,
};
pub use class::Class;
pub use device::Device;
pub use hardware::{Command, Error, Hardware, MOST_BYTES, MOST_I2C_BYTES, Query, Result};
pub use settings::{DigitalSettings, I2cSettings, Mode, SerialSettings, Settings, SpiSettings};
