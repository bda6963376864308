//! All that the runtime asks of a board's pins and buses.

use crate::{Device, Settings};

/// The most that one [`Hardware::transfer`] moves, since nothing else runs meanwhile.
pub const MOST_BYTES: usize = 1024;
/// The same on I2C, which is slower: a memory's page, and its address.
pub const MOST_I2C_BYTES: usize = 260;

pub type Result<T = ()> = core::result::Result<T, Error>;

/// The engines' libraries have the words that apps see, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the board has no such device")]
    Absent,
    #[error("the device cannot do that")]
    Unsupported,
    #[error("the device, or one of its pins, is in use")]
    Busy,
    #[error("the device did not acknowledge")]
    NoAcknowledge,
    #[error("the device failed")]
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Query {
    /// A digital input's level, or an analog input's sample.
    Value,
    /// The bits in an analog sample or in a PWM's duty, from 1 to 30.
    Resolution,
    /// A PWM's frequency.
    Hz,
    /// The bytes that a serial port has received. It fails once they are read, if no more can come.
    Readable,
    /// The bytes that a serial port has room to send.
    Writable,
    ClearToSend,
    DataSetReady,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Sets a digital output's level, or a PWM's duty, which is always on when all its bits are set.
    Write(u32),
    DiscardInput,
    DiscardOutput,
    DataTerminalReady(bool),
    RequestToSend(bool),
    Break(bool),
}

/// The runtime has checked the app's capabilities, and sees to it that a device is opened before
/// it is used, and by one process at a time. No method may wait for anything but its own transfer.
///
/// A method gives [`Error::Absent`] for a device that it does not have, so that the next member
/// of a tuple or an array is asked.
pub trait Hardware {
    fn open(&mut self, device: Device, settings: &Settings) -> Result;

    /// Turns the device off. It also follows an `open` that failed.
    fn close(&mut self, device: Device);

    fn query(&mut self, _: Device, _: Query) -> Result<u32> {
        Err(Error::Absent)
    }

    fn command(&mut self, _: Device, _: Command) -> Result {
        Err(Error::Absent)
    }

    /// Sends `write`, then fills `read`. Either may be empty.
    ///
    /// | On | It is |
    /// |---|---|
    /// | I2C | One transaction, with a repeated start between the two |
    /// | SPI | One transaction, in which what `read` held is sent as it is filled |
    /// | Serial | No more than [`Query::Writable`] and [`Query::Readable`] allow |
    fn transfer(&mut self, _: Device, _write: &[u8], _read: &mut [u8]) -> Result {
        Err(Error::Absent)
    }

    /// A device that has news: an edge that it was asked to report, more bytes to read, more room
    /// to write, or a failure. Each piece of news is given once.
    fn poll(&mut self) -> Option<Device> {
        None
    }
}
