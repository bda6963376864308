//! Mote's JavaScript engine: a register machine over one process block, with its library in ROM.
//!
//! Three rules shape all of it.
//!
//! - **Allocation never collects.** It fails with [`Cause::Full`], and the instruction runs again from
//!   its start once there is room. So code holds references freely, but must allocate before it
//!   changes anything that a program could see.
//! - **Nothing here calls JavaScript.** Code that needs to pushes a frame that will deliver the
//!   instruction's result, and leaves with [`Cause::Entered`].
//! - **Nothing here panics.** A reference that leads nowhere is a [`Cause::Fault`].

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "bootstrap")]
extern crate alloc;

mod bigint;
mod bindings;
#[cfg(feature = "bootstrap")]
pub mod bootstrap;
mod cache;
mod embed;
mod errors;
mod guests;
mod interpreter;
mod loader;
mod loans;
mod machine;
mod natives;
mod object;
mod pace;
mod process;
mod profile;
mod program;
mod single;
mod strings;
mod unique;
mod value;

pub use embed::{Error, Kind, Memory, NativeNames, Outcome, Place, Scope, Value};
pub use interpreter::FastLoop;
pub use loader::Loader;
pub use loans::{Lender, Loan};
#[cfg(doc)]
use machine::Cause;
pub use process::{Process, Turn};
pub use profile::Profile;
pub use program::Program;
