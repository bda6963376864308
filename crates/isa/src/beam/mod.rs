//! The Erlang machine, as its compiler, verifier and interpreter agree on it.

pub mod atom;
mod functions;
mod instructions;
mod listing;
mod natives;
mod operands;
pub mod term;
mod unit;
pub(crate) mod verify;

pub use functions::{Function, Helper};
pub use instructions::*;
pub use listing::{Listing, Name};
pub use natives::Native;
pub use operands::{Case, Constant, Register, Segment, SegmentKind, Size, Source};
pub use term::Types;
pub use unit::{Literals, Unit};
