//! Points and their multiples.
//!
//! The curve crates multiply with tables of points on the stack. These loops need none, and rely on the crates'
//! complete formulas, which take the same time for any two points.

use elliptic_curve::point::AffineCoordinates;
use elliptic_curve::subtle::{Choice, ConditionallySelectable};
use elliptic_curve::{CurveArithmetic, CurveGroup, Field, FieldBytes, Group, PrimeField};

use crate::{Call, DONE, Error, Result};

/// In a doubling and an addition together.
const MULTIPLICATIONS_PER_BIT: u32 = 27;

pub fn field_bytes<C: CurveArithmetic>(bytes: &[u8]) -> Result<&FieldBytes<C>> {
    bytes.try_into().map_err(|_| Error::Unsupported)
}

/// It must be above zero and below the curve's order.
pub fn scalar<C: CurveArithmetic>(bytes: &[u8]) -> Result<C::Scalar> {
    let scalar = C::Scalar::from_repr(*field_bytes::<C>(bytes)?).into_option();
    scalar.filter(|scalar| !bool::from(scalar.is_zero())).ok_or(Error::Invalid)
}

/// It must be on the curve.
#[inline(never)]
pub fn point<C: CurveArithmetic>(
    call: &mut Call,
    x: &[u8],
    y: &[u8],
) -> Result<C::ProjectivePoint> {
    call.steps += 8 * multiplication_steps(x);
    let point = C::AffinePoint::from_coordinates(field_bytes::<C>(x)?, field_bytes::<C>(y)?);
    point.into_option().map(Into::into).ok_or(Error::Invalid)
}

/// It must not be the point at infinity.
#[inline(never)]
pub fn write_point<C: CurveArithmetic>(
    point: &C::ProjectivePoint,
    x: &mut [u8],
    y: &mut [u8],
) -> Result {
    if point.is_identity().into() {
        return Err(Error::Invalid);
    }
    let point = point.to_affine();
    x.copy_from_slice(&point.x());
    y.copy_from_slice(&point.y());
    Ok(DONE)
}

/// Takes the same steps whatever `secret` is.
#[inline(never)]
pub fn times<C: CurveArithmetic>(
    call: &mut Call,
    point: &C::ProjectivePoint,
    secret: &[u8],
) -> C::ProjectivePoint {
    let mut total = C::ProjectivePoint::identity();
    for bit in bits(call, secret) {
        double::<C>(&mut total);
        add_if::<C>(&mut total, point, bit.into());
    }
    total
}

/// `a` times the base point plus `b` times `point`, for public numbers.
#[inline(never)]
pub fn sum_of_multiples<C: CurveArithmetic>(
    call: &mut Call,
    a: &[u8],
    point: &C::ProjectivePoint,
    b: &[u8],
) -> C::ProjectivePoint {
    let base = C::ProjectivePoint::generator();
    let mut total = C::ProjectivePoint::identity();
    for (a, b) in bits(call, a).zip(bits(call, b)) {
        double::<C>(&mut total);
        for (bit, term) in [(a, &base), (b, point)] {
            if bit == 1 {
                add_if::<C>(&mut total, term, bit.into());
            }
        }
    }
    total
}

#[inline(never)]
fn double<C: CurveArithmetic>(total: &mut C::ProjectivePoint) {
    *total = Group::double(total);
}

#[inline(never)]
fn add_if<C: CurveArithmetic>(
    total: &mut C::ProjectivePoint,
    term: &C::ProjectivePoint,
    choice: Choice,
) {
    let sum = *total + term;
    total.conditional_assign(&sum, choice);
}

/// A multiplier's bits, highest first, once the work on them has been counted.
fn bits<'a>(call: &mut Call, number: &'a [u8]) -> impl Iterator<Item = u8> + use<'a> {
    call.steps += 8 * number.len() as u32 * MULTIPLICATIONS_PER_BIT * multiplication_steps(number);
    number.iter().flat_map(|byte| (0..8).rev().map(move |shift| byte >> shift & 1))
}

fn multiplication_steps(number: &[u8]) -> u32 {
    (number.len() as u32 / 4).pow(2)
}
