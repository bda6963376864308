//! The board's pins and buses. None of these allocates, so none is ever run twice.

use mote_io::{
    Command, Device, DigitalSettings, Error, Hardware, I2cSettings, Mode, Query, SerialSettings,
    Settings, SpiSettings,
};

use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::object::typed::Typed;
use crate::object::{Class, Object};
use crate::value::Value;

macro_rules! numbers {
    ($($name:ident = $value:expr,)+) => {
        $(#[allow(dead_code, reason = "some are only the library's")] const $name: i32 = $value as i32;)+
        /// The integers that the library imports.
        #[cfg(feature = "bootstrap")]
        pub const CONSTANTS: &[(&str, i32)] = &[$((stringify!($name), $name)),+];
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

    OPEN_DIGITAL = 0,
    OPEN_ANALOG = 1,
    OPEN_PWM = 2,
    OPEN_I2C = 3,
    OPEN_SPI = 4,
    OPEN_SERIAL = 5,

    QUERY_VALUE = 0,
    QUERY_RESOLUTION = 1,
    QUERY_HZ = 2,
    QUERY_READABLE = 3,
    QUERY_WRITABLE = 4,
    QUERY_CLEAR_TO_SEND = 5,
    QUERY_DATA_SET_READY = 6,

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

/// library/natives-devices.d.ts gives the order of each class's numbers.
fn settings(numbers: [u32; 9]) -> Option<Settings> {
    let [class, first, ..] = numbers;
    let flag = |at: usize| numbers[at] != 0;
    let pins = numbers.map(|number| number as u16);
    let pin = |at: usize| Some(pins[at]).filter(|&pin| pin != Device::NO_PIN);
    Some(match class as i32 {
        OPEN_DIGITAL => Settings::Digital(DigitalSettings {
            mode: *Mode::ALL.get(first as usize)?,
            rising: flag(2),
            falling: flag(3),
            starts_high: flag(4),
            active_low: flag(5),
        }),
        OPEN_ANALOG => Settings::Analog { bits: flag(1).then_some(first) },
        OPEN_PWM => Settings::Pwm { hz: flag(1).then_some(first) },
        OPEN_I2C => Settings::I2c(I2cSettings { hz: first, clock: pins[2], data: pins[3] }),
        OPEN_SPI => Settings::Spi(SpiSettings {
            hz: first,
            clock: pins[2],
            input: pin(3),
            output: pin(4),
            mode: numbers[5] as u8,
            selects_high: flag(6),
        }),
        _ => Settings::Serial(SerialSettings {
            baud: first,
            hardware_flow_control: flag(2),
            receive: pin(3),
            transmit: pin(4),
            data_terminal_ready: pin(5),
            request_to_send: pin(6),
            clear_to_send: pin(7),
            data_set_ready: pin(8),
        }),
    })
}

pub fn open(machine: &mut Machine, resource: i32, list: Value) -> Result<i32> {
    let (list, mut numbers) = (Arguments::of_array(machine.elements_of(list)?), [0; 9]);
    for (index, number) in numbers.iter_mut().enumerate() {
        *number = list.get(machine, index)?.as_exact_int().unwrap_or(0) as u32;
    }
    let settings = settings(numbers).or_fault()?;
    ask(machine.board.hardware(), resource, |it, device| it.open(device, &settings).map(|()| 0))
}

pub fn query(machine: &mut Machine, resource: i32, query: i32) -> Result<i32> {
    let query = match query {
        QUERY_VALUE => Query::Value,
        QUERY_RESOLUTION => Query::Resolution,
        QUERY_HZ => Query::Hz,
        QUERY_READABLE => Query::Readable,
        QUERY_WRITABLE => Query::Writable,
        QUERY_CLEAR_TO_SEND => Query::ClearToSend,
        _ => Query::DataSetReady,
    };
    ask(machine.board.hardware(), resource, |it, device| it.query(device, query))
}

pub fn command(machine: &mut Machine, resource: i32, command: i32, value: i32) -> Result<i32> {
    let command = match command {
        COMMAND_WRITE => Command::Write(value as u32),
        COMMAND_DISCARD_INPUT => Command::DiscardInput,
        COMMAND_DISCARD_OUTPUT => Command::DiscardOutput,
        COMMAND_DATA_TERMINAL_READY => Command::DataTerminalReady(value != 0),
        COMMAND_REQUEST_TO_SEND => Command::RequestToSend(value != 0),
        _ => Command::Break(value != 0),
    };
    ask(machine.board.hardware(), resource, |it, device| it.command(device, command).map(|()| 0))
}

pub fn transfer(machine: &mut Machine, resource: i32, view: Object, written: usize) -> Result<i32> {
    let view =
        Typed::of(&machine.heap, view.0).filter(|it| it.class == Class::UINT8_ARRAY).or_fault()?;
    machine.charge(view.length * STEPS_PER_BYTE);
    let start = view.locate(0, view.class).unwrap_or(0);
    let block: &mut [u8] = bytemuck::must_cast_slice_mut(machine.heap.ram_mut());
    let bytes = block.get_mut(start..start + view.length);
    let (write, read) = bytes.and_then(|bytes| bytes.split_at_mut_checked(written)).or_fault()?;
    ask(machine.board.hardware(), resource, |it, device| {
        it.transfer(device, write, read).map(|()| 0)
    })
}
