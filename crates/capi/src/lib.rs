//! Mote for C. The comments on what is public here become `include/mote.h`.
//!
//! Every `unsafe` function has the one contract at the top of that file, which the `SAFETY` comments
//! call "the contract": each pointer is NULL or good for its use, and one thread uses a machine.

#![no_std]
#![allow(non_camel_case_types, reason = "they are C's names")]
#![allow(clippy::missing_safety_doc, reason = "all have the contract above")]

#[cfg(not(any(feature = "full", feature = "lean")))]
compile_error!("the C API needs the JavaScript engine: enable the feature `full` or `lean`");

pub mod apps;
pub mod board;
pub mod calls;
mod carving;
pub mod device;
pub mod events;
pub mod machine;
pub mod making;
pub mod natives;
mod platform;
mod pointers;
pub mod pools;
pub mod promises;
pub mod reading;
mod runner;
pub mod scalars;
pub mod scope;
pub mod status;
