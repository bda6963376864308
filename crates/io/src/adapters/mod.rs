//! Each adapter makes one value of a HAL into [`Hardware`](crate::Hardware).

mod analog;
mod digital;
mod i2c;
mod pwm;
mod serial;
mod spi;

pub use analog::{Analog, AnalogPin};
pub use digital::{Input, InputOutput, Output};
pub use i2c::I2c;
pub use pwm::Pwm;
pub use serial::Serial;
pub use spi::Spi;

use crate::{Device, Error, Result};

/// Applies an app's settings, or refuses them. The HAL traits cannot set a pull, a speed or a
/// pin, so without one of these a device stays as the firmware made it.
pub type Configure<T, S> = fn(&mut T, &S) -> Result;

fn require(device: Device, own: Device) -> Result {
    if device == own { Ok(()) } else { Err(Error::Absent) }
}

fn failed<E>(_: E) -> Error {
    Error::Failed
}
