//! A HAL whose values are references, so that a test can watch what an adapter owns.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::convert::Infallible;

use embedded_hal::{digital, i2c, pwm, spi};
use embedded_io::ErrorKind;

#[derive(Default)]
pub struct Pin {
    pub is_high: Cell<bool>,
    pub is_broken: Cell<bool>,
    pub is_output: Cell<bool>,
}

impl Pin {
    fn level(&self) -> Result<&Cell<bool>, digital::ErrorKind> {
        if self.is_broken.get() { Err(digital::ErrorKind::Other) } else { Ok(&self.is_high) }
    }
}

impl digital::ErrorType for &Pin {
    type Error = digital::ErrorKind;
}

impl digital::InputPin for &Pin {
    fn is_high(&mut self) -> Result<bool, Self::Error> {
        Ok(self.level()?.get())
    }

    fn is_low(&mut self) -> Result<bool, Self::Error> {
        Ok(!self.level()?.get())
    }
}

impl digital::OutputPin for &Pin {
    fn set_low(&mut self) -> Result<(), Self::Error> {
        self.level().map(|level| level.set(false))
    }

    fn set_high(&mut self) -> Result<(), Self::Error> {
        self.level().map(|level| level.set(true))
    }
}

pub struct Timer {
    pub top: u16,
    pub duty: Cell<u16>,
}

impl pwm::ErrorType for &Timer {
    type Error = Infallible;
}

impl pwm::SetDutyCycle for &Timer {
    fn max_duty_cycle(&self) -> u16 {
        self.top
    }

    fn set_duty_cycle(&mut self, duty: u16) -> Result<(), Infallible> {
        self.duty.set(duty);
        Ok(())
    }
}

/// Notes each transaction. On I2C, 0x48 answers with sevens, and 0x49 jams the bus. On SPI, each
/// byte comes back inverted.
#[derive(Default)]
pub struct Bus(pub RefCell<Vec<String>>);

impl i2c::ErrorType for &Bus {
    type Error = i2c::ErrorKind;
}

impl i2c::I2c for &Bus {
    fn transaction(
        &mut self,
        address: u8,
        steps: &mut [i2c::Operation],
    ) -> Result<(), Self::Error> {
        match address {
            0x48 => self.0.borrow_mut().push(format!("{steps:?}")),
            0x49 => return Err(i2c::ErrorKind::ArbitrationLoss),
            _ => return Err(i2c::ErrorKind::NoAcknowledge(i2c::NoAcknowledgeSource::Address)),
        }
        for step in steps {
            if let i2c::Operation::Read(bytes) = step {
                bytes.fill(7);
            }
        }
        Ok(())
    }
}

impl spi::ErrorType for &Bus {
    type Error = Infallible;
}

impl spi::SpiDevice for &Bus {
    fn transaction(&mut self, steps: &mut [spi::Operation<u8>]) -> Result<(), Infallible> {
        self.0.borrow_mut().push(format!("{steps:?}"));
        for step in steps {
            if let spi::Operation::TransferInPlace(bytes) = step {
                bytes.iter_mut().for_each(|byte| *byte = !*byte);
            }
        }
        Ok(())
    }
}

/// It moves a byte at a time, and panics where a real one would block.
#[derive(Default)]
pub struct Uart {
    pub incoming: RefCell<VecDeque<Result<u8, ErrorKind>>>,
    pub sent: RefCell<Vec<u8>>,
    pub room: Cell<usize>,
}

impl Uart {
    pub fn receive(&self, bytes: &[u8]) {
        self.incoming.borrow_mut().extend(bytes.iter().copied().map(Ok));
    }
}

impl embedded_io::ErrorType for &Uart {
    type Error = ErrorKind;
}

impl embedded_io::ReadReady for &Uart {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        Ok(!self.incoming.borrow().is_empty())
    }
}

impl embedded_io::Read for &Uart {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, ErrorKind> {
        bytes[0] = self.incoming.borrow_mut().pop_front().expect("a read that would block")?;
        Ok(1)
    }
}

impl embedded_io::WriteReady for &Uart {
    fn write_ready(&mut self) -> Result<bool, ErrorKind> {
        Ok(self.room.get() > 0)
    }
}

impl embedded_io::Write for &Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.room.set(self.room.get().checked_sub(1).expect("a write that would block"));
        self.sent.borrow_mut().push(bytes[0]);
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        panic!("a flush would block")
    }
}
