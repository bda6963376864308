//! The functions of `Math`. They use only IEEE 754's basic operations, so every machine agrees.

mod half;
mod hyperbolic;
mod logarithm;
mod pair;
mod roots;
mod rounding;
mod trigonometry;

pub use half::{from_half, to_half};
pub use hyperbolic::{acosh, cosh, sinh, tanh};
pub use libm::{acos, asin, asinh, atan, atan2, atanh, expm1, log, log1p, log2, sqrt};
pub use logarithm::log10;
pub use roots::{cbrt, hypot};
pub use rounding::{ceil, floor, fround, round, trunc};
pub(crate) use trigonometry::{bits_of_two_over_pi, window_of_two_over_pi};
pub use trigonometry::{cos, sin, tan};

/// libm's is one bit out at 1, where programs expect `Math.E`.
pub fn exp(x: f64) -> f64 {
    if x == 1.0 { core::f64::consts::E } else { libm::exp(x) }
}
