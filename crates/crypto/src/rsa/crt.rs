//! A private key that is two primes: a power modulo each, joined by Garner's formula.
//!
//! A result that is right modulo only one prime gives the key away. The key has no public exponent to check it
//! with, so the check tries each of the form 2ᵏ + 1 up to 65537, and refuses a result for which one of those
//! fits modulo one prime and none fits modulo both.

use super::number::{add_product, set_product};
use super::power::Power;
use super::{Job, resume};
use crate::{Call, DONE, Error, MORE, Result, places};

const CHECK_RANGE: u8 = 0;
const START_POWER: u8 = 1;
const RAISE: u8 = 2;
const JOIN: u8 = 3;
const START_CHECK: u8 = 4;
const CHECK: u8 = 5;

/// The places of a key's parts, and of the work on them.
pub(super) struct Places<'a> {
    pub p: &'a mut [u8],
    pub q: &'a mut [u8],
    /// dp and dq, which become the result.
    pub exponents: &'a mut [u8],
    pub inverse: &'a mut [u8],
    pub power: Power<'a>,
    pub value: &'a mut [u8],
}

impl<'a> Places<'a> {
    pub fn new(body: &'a mut [u8], half: usize) -> Result<Self> {
        let [p, q, exponents, inverse, _, total, table, value] =
            places(body, [1, 1, 2, 1, 1, 1, 3, 2].map(|count| count * half))?;
        Ok(Self { p, q, exponents, inverse, power: Power { total, table }, value })
    }
}

pub fn modulus(call: &mut Call, work: &mut [u8]) -> Result {
    resume(call, work, |call, job, body| {
        let Places { p, q, value, .. } = Places::new(body, job.half)?;
        call.steps += set_product(value, p, q);
        Ok(DONE)
    })
}

pub fn private(call: &mut Call, work: &mut [u8]) -> Result {
    resume(call, work, step)
}

fn step(call: &mut Call, job: &mut Job, body: &mut [u8]) -> Result {
    let Job { half, progress, accumulator, .. } = job;
    let Places { p, q, exponents, inverse, mut power, value } = Places::new(body, *half)?;
    let (dp, dq) = exponents.split_at_mut(*half);
    let is_on_q = progress.primes_done == 0;
    accumulator.set_modulus(if is_on_q { q } else { p })?;
    match progress.stage {
        CHECK_RANGE => {
            let (modulus, _) = power.scratch();
            call.steps += set_product(modulus, p, q);
            if value >= modulus {
                return Err(Error::Invalid);
            }
            progress.enter(START_POWER);
        }
        START_POWER => {
            accumulator.enter_wide(value, power.scratch().0);
            power.start(accumulator);
            progress.enter(RAISE);
        }
        RAISE if is_on_q => {
            if power.step(accumulator, dq, &mut progress.position) {
                accumulator.leave();
                accumulator.store(dq);
                progress.primes_done = 1;
                progress.enter(START_POWER);
            }
        }
        RAISE => {
            if power.step(accumulator, dp, &mut progress.position) {
                progress.enter(JOIN);
            }
        }
        JOIN => {
            // The result is mq + q * ((mp - mq) / q mod p), and mq is already in its low half.
            accumulator.enter(dq);
            accumulator.store(dp);
            accumulator.load(power.total);
            accumulator.subtract(dp);
            accumulator.multiply(inverse);
            accumulator.store(power.total);
            call.steps += add_product(exponents, power.total, q);
            progress.primes_done = 0;
            progress.enter(START_CHECK);
        }
        START_CHECK => {
            accumulator.enter_wide(value, power.scratch().0);
            accumulator.store(inverse);
            accumulator.enter_wide(exponents, power.scratch().0);
            accumulator.store(power.scratch().1);
            accumulator.store(power.total);
            progress.enter(CHECK);
        }
        CHECK if u32::from(progress.position) < u16::BITS => {
            accumulator.load(power.total);
            accumulator.square();
            accumulator.store(power.total);
            accumulator.multiply(power.scratch().1);
            *progress.finding() |= u16::from(accumulator.equals(inverse)) << progress.position;
            progress.position += 1;
        }
        CHECK if is_on_q => {
            progress.primes_done = 1;
            progress.enter(START_CHECK);
        }
        CHECK => {
            let [fit_q, fit_p] = progress.findings;
            if fit_p & fit_q == 0 && fit_p | fit_q != 0 {
                exponents.fill(0);
                return Err(Error::Fault);
            }
            value.copy_from_slice(exponents);
            return Ok(DONE);
        }
        _ => return Err(Error::Unsupported),
    }
    Ok(MORE)
}
