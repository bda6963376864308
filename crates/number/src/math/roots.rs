//! Cube roots and hypotenuses.

use super::pair::Pair;
use crate::binary::{Binary, compose};

pub fn cbrt(value: f64) -> f64 {
    if value == 0.0 || !value.is_finite() {
        return value;
    }
    // Taking out a power of eight leaves a number from 1 to 8.
    let binary = Binary::of(value);
    let eights = binary.top_bit().div_euclid(3);
    let cube = compose(binary.significand, binary.exponent - 3 * eights);

    // Newton's method doubles the correct bits each time. The last step sees its error exactly.
    let root = (0..3).fold(0.93 + cube / 7.0, |root, _| (root + root + cube / (root * root)) / 3.0);
    let square = Pair::product(root, root);
    let cubed = Pair::product(square.high, root);
    let missing = cube - cubed.high - cubed.low - square.low * root;
    let step = missing / (3.0 * square.high);
    ((root + (step - step * step / root)) * compose(1, eights)).copysign(value)
}

pub fn hypot(x: f64, y: f64) -> f64 {
    if x.is_infinite() || y.is_infinite() {
        return f64::INFINITY;
    }
    let (x, y) = (x.abs(), y.abs());
    let (longer, shorter) = if x > y { (x, y) } else { (y, x) };
    if shorter == 0.0 {
        return longer;
    }
    // Squaring only the ratio cannot overflow.
    let ratio = shorter / longer;
    longer * super::sqrt(1.0 + ratio * ratio)
}
