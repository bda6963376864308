//! Numbers to and from text.

use mote_package::Text;

use crate::bigint::BigInt;
use crate::machine::{Machine, Result};
use crate::strings::Str;

/// Makes a string with `write`, which gives its length and writes what fits.
fn write_string(machine: &mut Machine, write: &dyn Fn(&mut [u8]) -> usize) -> Result<Str> {
    let mut short = [0; mote_number::TEXT_ROOM];
    let length = write(&mut short);
    machine.charge(length * Machine::STEPS_PER_REDUCTION);
    if let Some(text) = short.get(..length) {
        return machine.new_latin1(text);
    }
    let buffer = machine.new_text_buffer(length, false)?;
    write(machine.heap.bytes_mut(buffer)?);
    machine.finish_string(buffer, length)
}

pub fn to_radix(machine: &mut Machine, number: f64, radix: i32) -> Result<Str> {
    write_string(machine, &|out| mote_number::to_radix(number, radix as u32, out))
}

pub fn to_fixed(machine: &mut Machine, number: f64, digits: i32) -> Result<Str> {
    let is_shortest = number.abs() >= 1e21;
    let number = if is_shortest { crate::single::for_printing(number) } else { number };
    write_string(machine, &|out| mote_number::to_fixed(number, digits as u32, out))
}

pub fn to_exponential(machine: &mut Machine, number: f64, digits: i32) -> Result<Str> {
    let number = if digits < 0 { crate::single::for_printing(number) } else { number };
    write_string(machine, &|out| mote_number::to_exponential(number, digits.try_into().ok(), out))
}

pub fn to_precision(machine: &mut Machine, number: f64, digits: i32) -> Result<Str> {
    write_string(machine, &|out| mote_number::to_precision(number, digits as u32, out))
}

fn read(machine: &mut Machine, string: Str, parse: impl Fn(Text) -> f64) -> Result<f64> {
    let text = machine.text(string)?;
    let (number, length) = (parse(text), text.len());
    machine.charge(length.min(Machine::STEPS_PER_CALL));
    Ok(number)
}

pub fn read_float(machine: &mut Machine, string: Str) -> Result<f64> {
    read(machine, string, mote_number::parse_float)
}

pub fn read_integer(machine: &mut Machine, string: Str, radix: i32) -> Result<f64> {
    read(machine, string, |text| mote_number::parse_int(text, radix))
}

pub fn from_bigint(machine: &mut Machine, bigint: BigInt) -> Result<f64> {
    Ok(mote_number::integer::to_f64(bigint.limbs(&machine.heap)?))
}
