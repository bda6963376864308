//! One character, or one pair, of Unicode normalisation.

use mote_package::Text;
use mote_unicode::normalization::{self, LONGEST_DECOMPOSITION};

use super::text::to_units;
use crate::machine::{Machine, OrFault, Result};
use crate::value::Value;

const STEPS_PER_LOOKUP: usize = 192;

pub fn decompose(machine: &mut Machine, point: usize, compatible: bool) -> Result {
    machine.charge(STEPS_PER_LOOKUP);
    let (mut units, mut length) = ([[0; 2]; LONGEST_DECOMPOSITION], 0);
    let class = normalization::decompose(point as u32, compatible, &mut |part| {
        for unit in to_units(part) {
            if let Some(slot) = units.get_mut(length).filter(|_| unit != 0) {
                *slot = unit.to_le_bytes();
                length += 1;
            }
        }
    });
    match class {
        Some(class) => Ok(Value::int(class.into())),
        None => Ok(machine.new_string(Text::Wide(units.get(..length).or_fault()?))?.into()),
    }
}

pub fn compose(machine: &mut Machine, first: usize, second: usize) -> Result<Option<u32>> {
    machine.charge(10 * STEPS_PER_LOOKUP);
    Ok(normalization::compose(first as u32, second as u32))
}
