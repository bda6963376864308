//! ECDSA and ECDH. The argument is 0 for P-256, 1 for secp256k1 and 2 for P-384.
//!
//! There are six places of the curve's size: the secret, a point's x and y, the hash, and a signature's r and s.

mod domain;
mod group;

use elliptic_curve::ops::Reduce;
use elliptic_curve::{CurveArithmetic, Field, FieldBytes, Group, PrimeField};

use self::domain::Domain;
use self::group::{point, scalar, sum_of_multiples, times, write_point};
use crate::{Call, DONE, Error, Result, digest, places};

/// Fewer than one random number in 2³² is too large for any of these curves.
const MOST_DRAWS: u8 = 4;

struct Operands<'a> {
    secret: &'a mut [u8],
    x: &'a mut [u8],
    y: &'a mut [u8],
    hash: &'a mut [u8],
    r: &'a mut [u8],
    s: &'a mut [u8],
}

impl<'a> Operands<'a> {
    fn new<C: Domain>(work: &'a mut [u8]) -> Result<Self> {
        let [secret, x, y, hash, r, s] = places(work, [size_of::<FieldBytes<C>>(); 6])?;
        Ok(Self { secret, x, y, hash, r, s })
    }
}

macro_rules! on_each_curve {
    ($($name:ident => $generic:ident,)+) => {$(
        pub fn $name(call: &mut Call, work: &mut [u8]) -> Result {
            match call.argument {
                0 => $generic::<p256::NistP256>(call, work),
                1 => $generic::<k256::Secp256k1>(call, work),
                2 => $generic::<p384::NistP384>(call, work),
                _ => Err(Error::Unsupported),
            }
        }
    )+};
}

on_each_curve! {
    parameters => parameters_of,
    check => check_on,
    generate => generate_on,
    multiply => multiply_on,
    sign => sign_on,
    verify => verify_on,
}

fn parameters_of<C: Domain>(_: &mut Call, work: &mut [u8]) -> Result {
    let [place] = places(work, [C::PARAMETERS.len()])?;
    place.copy_from_slice(C::PARAMETERS);
    Ok(DONE)
}

#[inline(never)]
fn check_on<C: Domain>(call: &mut Call, work: &mut [u8]) -> Result {
    let Operands { x, y, .. } = Operands::new::<C>(work)?;
    point::<C>(call, x, y).map(|_| DONE)
}

#[inline(never)]
fn generate_on<C: Domain>(call: &mut Call, work: &mut [u8]) -> Result {
    let Operands { secret, x, y, .. } = Operands::new::<C>(work)?;
    for _ in 0..MOST_DRAWS {
        call.fill_random(secret)?;
        if scalar::<C>(secret).is_ok() {
            return write_point::<C>(
                &times::<C>(call, &C::ProjectivePoint::generator(), secret),
                x,
                y,
            );
        }
    }
    Err(Error::NoEntropy)
}

#[inline(never)]
fn multiply_on<C: Domain>(call: &mut Call, work: &mut [u8]) -> Result {
    let Operands { secret, x, y, .. } = Operands::new::<C>(work)?;
    scalar::<C>(secret)?;
    let base = point::<C>(call, x, y)?;
    write_point::<C>(&times::<C>(call, &base, secret), x, y)
}

#[inline(never)]
fn sign_on<C: Domain>(call: &mut Call, work: &mut [u8]) -> Result {
    let Operands { secret, x, y, hash, r, s } = Operands::new::<C>(work)?;
    let key = scalar::<C>(secret)?;
    for draw in 0..MOST_DRAWS {
        // The nonce depends on the key and the hash too, so it is safe on a board with poor entropy or none.
        if call.fill_random(r).is_err() {
            r.fill(0);
        }
        digest::sha512(call, &[&[draw], secret, hash, r], s)?;
        let Ok(nonce) = scalar::<C>(s) else { continue };
        write_point::<C>(&times::<C>(call, &C::ProjectivePoint::generator(), s), x, y)?;
        let first = reduced::<C>(x)?;
        let second = inverse::<C>(&nonce)? * (reduced::<C>(hash)? + first * key);
        if !bool::from(first.is_zero() | second.is_zero()) {
            r.copy_from_slice(&first.to_repr());
            s.copy_from_slice(&second.to_repr());
            return Ok(DONE);
        }
    }
    Err(Error::Fault)
}

#[inline(never)]
fn verify_on<C: Domain>(call: &mut Call, work: &mut [u8]) -> Result {
    let Operands { x, y, hash, r, s, .. } = Operands::new::<C>(work)?;
    let key = point::<C>(call, x, y)?;
    let first = scalar::<C>(r)?;
    let divisor = inverse::<C>(&scalar::<C>(s)?)?;
    hash.copy_from_slice(&(reduced::<C>(hash)? * divisor).to_repr());
    s.copy_from_slice(&(first * divisor).to_repr());
    write_point::<C>(&sum_of_multiples::<C>(call, hash, &key, s), x, y)?;
    if reduced::<C>(x)? == first { Ok(DONE) } else { Err(Error::Invalid) }
}

/// Any number, modulo the curve's order.
fn reduced<C: CurveArithmetic>(bytes: &[u8]) -> Result<C::Scalar> {
    Ok(<C::Scalar as Reduce<FieldBytes<C>>>::reduce(group::field_bytes::<C>(bytes)?))
}

#[inline(never)]
fn inverse<C: CurveArithmetic>(scalar: &C::Scalar) -> Result<C::Scalar> {
    Field::invert(scalar).into_option().ok_or(Error::Invalid)
}
