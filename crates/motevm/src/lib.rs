//! What firmware links: give a [`Vm`] one buffer, [load](Vm::load) packages into it, and
//! [step](Vm::step) it. `docs/embedding.md` is the guide, and `examples/` has whole programs.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "beam")]
mod beam;
#[cfg(feature = "card")]
mod card;
mod data;
pub mod device;
mod engines;
#[cfg(feature = "js")]
mod js;
mod loading;
mod overseer;
#[cfg(feature = "testing")]
pub mod testing;
mod vm;

pub use data::PostError;
pub use loading::LoadError;
pub use mote_io as io;
pub use mote_isa::verify::{Verified, Verifier, VerifyError, verify};
pub use mote_kernel::{
    App, Board, DataError, DataRequest, Event, Events, Failure, Pid, Resource, Statistics, Status,
    Stream,
};
pub use vm::{Options, Vm};
#[cfg(feature = "js")]
pub use {
    js::*,
    mote_isa::js::{Compiler, Request},
    mote_js::{Error, Kind, Lender, Loan, Outcome, Profile, Scope, Value},
};

#[cfg(feature = "js")]
pub type Result<T> = core::result::Result<T, Error>;
