//! The functions of `Math`. They use only IEEE 754's basic operations, so every machine agrees.

mod hyperbolic;
mod pair;
mod roots;
mod rounding;
mod trigonometry;

pub use hyperbolic::{acosh, asinh, atanh, cosh, sinh, tanh};
pub use libm::{acos, asin, atan, atan2, exp, expm1, log, log1p, log2, log10, sqrt};
pub use roots::{cbrt, hypot};
pub use rounding::{ceil, floor, fround, round, trunc};
pub use trigonometry::{cos, sin, tan};
