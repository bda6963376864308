//! What `BigInt` needs besides its operators.

use mote_number::integer;

use crate::bigint::BigInt;
use crate::machine::{Machine, OrFault, Result};
use crate::value::Value;

pub fn from_number(machine: &mut Machine, number: f64) -> Result {
    machine.new_bigint(&integer::from_f64(number))
}

pub fn log2(machine: &mut Machine, bigint: BigInt) -> Result<f64> {
    Ok(integer::log2(bigint.limbs(&machine.heap)?))
}

pub fn wrap(machine: &mut Machine, value: Value, bits: f64, is_signed: bool) -> Result {
    let bigint = machine.as_bigint(value).or_fault()?;
    let (limbs, bits) = (bigint.limbs(&machine.heap)?, bits as u32 as usize);
    if bits / 32 >= limbs.len() && (is_signed || !integer::is_negative(limbs)) {
        return Ok(value);
    }
    machine.build_bigint(bits / 32 + 1, [bigint; 2], &mut |out, number, _| {
        integer::wrap(out, number, bits, is_signed)
    })
}

pub fn advance(machine: &mut Machine, work: Value) -> Result<Option<Value>> {
    machine.advance_bigint(work.as_boxed().or_fault()?)
}
