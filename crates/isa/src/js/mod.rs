//! The JavaScript machine, as its compiler, verifier and interpreter agree on it.

mod compiler;
mod function;
mod helpers;
mod instructions;
mod listing;
mod modules;
mod packed;
mod parts;
mod tables;
mod types;
mod unit;
pub(crate) mod verify;

pub use compiler::{Compiler, Request};
pub use function::{Flags, Function, FunctionKind, Prologue, frame};
pub use helpers::Helper;
pub use instructions::*;
pub use listing::{Listing, Name};
pub use modules::BuiltinModule;
pub use packed::{Packed, Unpacked};
pub use parts::Part;
pub use tables::{Global, GlobalKind, Handler};
pub use types::Types;
pub use unit::Unit;
pub use verify::verify_guest;
