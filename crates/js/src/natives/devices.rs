//! The board's pins and buses. None of these allocates once it has reached the hardware, so no
//! request is ever made twice.

use mote_io::{Command, Device, Error, Hardware, Query, Settings};

use super::bytes;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::object::typed::Typed;
use crate::object::{Class, Object};
use crate::value::Value;

macro_rules! numbers {
    ($($name:ident = $value:expr,)+) => {
        /// The integers that the library imports.
        #[cfg(feature = "bootstrap")]
        pub const CONSTANTS: &[(&str, i32)] = &[$((stringify!($name), $value as i32)),+];
    };
}

numbers! {
    DEVICE_PIN = Device::PIN,
    DEVICE_I2C = Device::I2C,
    DEVICE_SPI = Device::SPI,
    DEVICE_SERIAL = Device::SERIAL,
    NO_PIN = Device::NO_PIN,
    MOST_TRANSFER = mote_io::MOST_BYTES,
    MOST_I2C_TRANSFER = mote_io::MOST_I2C_BYTES,

    OPEN_DIGITAL = mote_io::Class::Digital,
    OPEN_ANALOG = mote_io::Class::Analog,
    OPEN_PWM = mote_io::Class::Pwm,
    OPEN_I2C = mote_io::Class::I2c,
    OPEN_SPI = mote_io::Class::Spi,
    OPEN_SERIAL = mote_io::Class::Serial,

    QUERY_VALUE = Query::Value,
    QUERY_RESOLUTION = Query::Resolution,
    QUERY_HZ = Query::Hz,
    QUERY_READABLE = Query::Readable,
    QUERY_WRITABLE = Query::Writable,
    QUERY_CLEAR_TO_SEND = Query::ClearToSend,
    QUERY_DATA_SET_READY = Query::DataSetReady,

    COMMAND_WRITE = 0,
    COMMAND_DISCARD_INPUT = 1,
    COMMAND_DISCARD_OUTPUT = 2,
    COMMAND_DATA_TERMINAL_READY = 3,
    COMMAND_REQUEST_TO_SEND = 4,
    COMMAND_BREAK = 5,
}

/// A byte takes longer on a bus than many instructions do.
const STEPS_PER_BYTE: usize = Machine::STEPS_PER_REDUCTION;

/// The answer, or the complement of the error's number.
fn ask(
    hardware: Option<&mut dyn Hardware>,
    resource: i32,
    request: impl FnOnce(&mut dyn Hardware, Device) -> mote_io::Result<u32>,
) -> Result<i32> {
    let device = Device::from_id(resource as u32).or_fault()?;
    Ok(match hardware.ok_or(Error::Absent).and_then(|hardware| request(hardware, device)) {
        Ok(answer) => answer as i32 & i32::MAX,
        Err(error) => !(error as i32),
    })
}

pub fn open(machine: &mut Machine, resource: i32, list: Value) -> Result<i32> {
    let (list, mut numbers) =
        (Arguments::of_array(machine.elements_of(list)?), [0; Settings::MOST_NUMBERS]);
    for (index, number) in numbers.iter_mut().enumerate() {
        *number = list.get(machine, index)?.as_exact_int().unwrap_or(0) as u32;
    }
    let settings = Settings::from_numbers(numbers).or_fault()?;
    ask(machine.board.hardware(), resource, |it, device| it.open(device, &settings).map(|()| 0))
}

pub fn query(machine: &mut Machine, resource: i32, query: i32) -> Result<i32> {
    let query = Query::from_number(query as u32).or_fault()?;
    ask(machine.board.hardware(), resource, |it, device| it.query(device, query))
}

pub fn command(machine: &mut Machine, resource: i32, command: i32, value: i32) -> Result<i32> {
    let command = Command::from_numbers(command as u32, value as u32).or_fault()?;
    ask(machine.board.hardware(), resource, |it, device| it.command(device, command).map(|()| 0))
}

pub fn transfer(machine: &mut Machine, resource: i32, view: Object, written: usize) -> Result<i32> {
    let view =
        Typed::of(&machine.heap, view.0).filter(|it| it.class == Class::UINT8_ARRAY).or_fault()?;
    machine.charge(view.length * STEPS_PER_BYTE);
    let home = view.locate(0, view.class).unwrap_or(0);
    // The hardware takes slices of the block, so lent bytes go through a copy.
    let mut start = home;
    if machine.program.lent_at(home).is_some() {
        start = bytes::allocate(machine, view.length)?.as_boxed().or_fault()?.first_byte();
        machine.copy_bytes(home, start, view.length)?;
    }
    let block: &mut [u8] = bytemuck::must_cast_slice_mut(machine.heap.ram_mut());
    let bytes = block.get_mut(start..start + view.length);
    let (write, read) = bytes.and_then(|bytes| bytes.split_at_mut_checked(written)).or_fault()?;
    let answer = ask(machine.board.hardware(), resource, |it, device| {
        it.transfer(device, write, read).map(|()| 0)
    });
    if start != home {
        machine.copy_bytes(start + written, home + written, view.length - written)?;
    }
    answer
}
