//! The Erlang engine: an interpreter, and natives that each do a bounded piece of work.
//!
//! Whatever loops over a term, or is a matter of policy, is Erlang in the compiler's library, and
//! comes in the package. There it can be paused like any other code, and costs no flash unless used.

#![no_std]
#![forbid(unsafe_code)]

mod context;
mod interpreter;
mod machine;
mod marks;
mod natives;
mod pace;
mod packing;
mod process;
mod program;
mod requests;
mod stop;
mod terms;

pub use process::{Process, Turn};
pub use program::Program;
