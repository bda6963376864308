//! A key that is a modulus and an exponent.

use super::power::{Power, first_digit};
use super::{Job, resume};
use crate::{Call, DONE, Error, MORE, Result, places};

const START: u8 = 0;
const RAISE: u8 = 1;

pub fn public(call: &mut Call, work: &mut [u8]) -> Result {
    resume(call, work, |_, job, body| step(job, body, first_digit))
}

pub fn private(call: &mut Call, work: &mut [u8]) -> Result {
    resume(call, work, |_, job, body| step(job, body, |_| 0))
}

fn step(job: &mut Job, body: &mut [u8], first_position: fn(&[u8]) -> u16) -> Result {
    let Job { half, progress, accumulator, .. } = job;
    // The value's place is the table's last.
    let [modulus, exponent, total, table] = places(body, [2, 2, 2, 6].map(|count| count * *half))?;
    let mut power = Power { total, table };
    accumulator.set_modulus(modulus)?;
    if progress.stage == START {
        let (_, value) = power.scratch();
        if value >= modulus {
            return Err(Error::Invalid);
        }
        accumulator.enter(value);
        power.start(accumulator);
        progress.stage = RAISE;
        progress.position = first_position(exponent);
    } else if power.step(accumulator, exponent, &mut progress.position) {
        accumulator.leave();
        accumulator.store(power.scratch().1);
        return Ok(DONE);
    }
    Ok(MORE)
}
