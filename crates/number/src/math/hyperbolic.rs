pub use libm::{acosh, asinh, atanh, cosh, sinh, tanh};
