//! A new key.
//!
//! Each prime is the first after a random number that is 3 modulo 4. For those, Miller and Rabin's test is one
//! power, which takes the same time for any candidate.

use super::crt::Places;
use super::number::{divide, invert_exponent, remainder, scale, set_product, small_inverse};
use super::{Job, Progress, resume};
use crate::{Call, DONE, Error, MORE, Result};

const DRAW: u8 = 0;
const SIEVE: u8 = 1;
const START_TEST: u8 = 2;
const TEST: u8 = 3;
const START_INVERSE: u8 = 4;
const INVERSE: u8 = 5;
const FINISH: u8 = 6;

/// The odd numbers from 3 to about 2,000 leave one candidate in seven to be tested.
const DIVISORS: u16 = 1024;
const DIVISORS_PER_CALL: u16 = 32;
/// Primes that start with so many of the same bytes are close enough to be found from their product.
const LEAST_DISTINCT: usize = 12;

pub fn generate(call: &mut Call, work: &mut [u8]) -> Result {
    resume(call, work, step)
}

fn step(call: &mut Call, job: &mut Job, body: &mut [u8]) -> Result {
    if job.public_exponent < 3 || job.public_exponent.is_multiple_of(2) {
        return Err(Error::Invalid);
    }
    let places = Places::new(body, job.half)?;
    match job.progress.stage {
        DRAW..=TEST => search(call, job, places),
        _ => derive(call, job, places),
    }
}

fn search(call: &mut Call, job: &mut Job, places: Places) -> Result {
    let &mut Job { bits, half, public_exponent, ref mut progress, ref mut accumulator } = job;
    let Places { p, q, inverse: exponent, mut power, .. } = places;
    let candidate = if progress.primes_done == 0 { p } else { q };
    if progress.stage == DRAW {
        draw(call, candidate, bits / 16)?;
        progress.enter(SIEVE);
        return Ok(MORE);
    }
    accumulator.set_modulus(candidate)?;
    match progress.stage {
        SIEVE if progress.position < DIVISORS => {
            let mut divisors = (progress.position..)
                .take(DIVISORS_PER_CALL.into())
                .map(|at| 2 * u32::from(at) + 3);
            progress.position += DIVISORS_PER_CALL;
            call.steps += u32::from(DIVISORS_PER_CALL) * half as u32;
            if divisors.any(|divisor| remainder(candidate, divisor) == 0) {
                reject(candidate, progress);
            }
        }
        SIEVE => {
            // The exponent has an inverse only if it shares no factor with the prime less one.
            let below =
                remainder(candidate, public_exponent).checked_sub(1).unwrap_or(public_exponent - 1);
            match small_inverse(below, public_exponent) {
                Some(_) => progress.enter(START_TEST),
                None => reject(candidate, progress),
            }
        }
        START_TEST => {
            // Nearly every composite fails with 2, which spares the board's random numbers.
            if *progress.finding() == 0 {
                set_small(exponent, 2);
            } else {
                call.fill_random(exponent)?;
                // Zero would fail every prime, so a board that gives nothing else would search for ever.
                if exponent.iter().all(|&byte| byte == 0) {
                    return Err(Error::NoEntropy);
                }
            }
            accumulator.enter(exponent);
            power.start(accumulator);
            exponent.copy_from_slice(candidate);
            divide(exponent, 0, 2);
            progress.enter(TEST);
        }
        _ => {
            if power.step(accumulator, exponent, &mut progress.position) {
                accumulator.leave();
                set_small(power.total, 1);
                set_below(exponent, candidate, 1);
                if accumulator.equals(power.total) | accumulator.equals(exponent) {
                    pass(bits, progress);
                } else {
                    reject(candidate, progress);
                }
            }
        }
    }
    Ok(MORE)
}

fn draw(call: &mut Call, candidate: &mut [u8], length: usize) -> Result<()> {
    candidate.fill(0);
    let digits = candidate.rchunks_mut(length).next().unwrap_or_default();
    call.fill_random(digits)?;
    if let [first, .., guard, _, _, _, last] = digits {
        // With two high bits each, the primes' product has the full length. No search carries past the guard.
        *first |= 0xc0;
        *guard &= 0x7f;
        *last |= 3;
    }
    Ok(())
}

fn reject(candidate: &mut [u8], progress: &mut Progress) {
    scale(candidate, 1, 4);
    *progress.finding() = 0;
    progress.enter(SIEVE);
}

fn pass(bits: usize, progress: &mut Progress) {
    // After the test with 2, these leave a random candidate a chance below 2⁻¹⁰⁰ of being composite.
    let random_tests = (10 * 1024 / bits).max(4);
    let passed = progress.finding();
    *passed = passed.saturating_add(1);
    if usize::from(*passed) <= random_tests {
        progress.enter(START_TEST);
    } else if progress.primes_done == 0 {
        progress.primes_done = 1;
        progress.enter(DRAW);
    } else {
        progress.enter(START_INVERSE);
    }
}

/// Works out the rest of the key from its primes.
fn derive(call: &mut Call, job: &mut Job, places: Places) -> Result {
    let &mut Job { bits, half, public_exponent, ref mut progress, ref mut accumulator } = job;
    let Places { p, q, exponents, inverse, mut power, value } = places;
    accumulator.set_modulus(p)?;
    match progress.stage {
        START_INVERSE => {
            if p.iter().zip(&*q).take(half - bits / 16 + LEAST_DISTINCT).all(|(a, b)| a == b) {
                return Err(Error::NoEntropy);
            }
            // By Fermat's little theorem, the inverse is the power p - 2.
            set_below(inverse, p, 2);
            accumulator.enter(q);
            power.start(accumulator);
            progress.enter(INVERSE);
        }
        INVERSE => {
            if power.step(accumulator, inverse, &mut progress.position) {
                accumulator.leave();
                accumulator.store(inverse);
                progress.enter(FINISH);
            }
        }
        FINISH => {
            let (dp, dq) = exponents.split_at_mut(half);
            let (_, private_exponent) = power.table.split_at_mut(half);
            set_below(dp, p, 1);
            set_below(dq, q, 1);
            call.steps += set_product(value, p, q) + set_product(private_exponent, dp, dq);
            for modulus in [dp, dq, private_exponent] {
                invert_exponent(public_exponent, modulus).ok_or(Error::Fault)?;
            }
            return Ok(DONE);
        }
        _ => return Err(Error::Unsupported),
    }
    Ok(MORE)
}

fn set_small(number: &mut [u8], value: u32) {
    scale(number, 0, value);
}

/// A candidate ends in the bits 11, so taking 1 or 2 from it borrows nothing.
fn set_below(number: &mut [u8], candidate: &[u8], difference: u8) {
    number.copy_from_slice(candidate);
    if let Some(last) = number.last_mut() {
        *last ^= difference;
    }
}
