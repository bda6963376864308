//! What firmware links: give a [`Vm`] one buffer, [load](Vm::load) packages into it, and
//! [step](Vm::step) it. `docs/embedding.md` is the guide, and `examples/` has whole programs.

#![no_std]
#![forbid(unsafe_code)]

mod calls;
mod convert;
mod data;
pub mod device;
mod loading;
mod natives;
mod overseer;
mod vm;

pub use calls::{Call, Deferred};
pub use convert::{Argument, Arguments, FromValue, IntoValue, Lent};
pub use data::PostError;
pub use loading::LoadError;
pub use mote_io as io;
pub use mote_isa::js::{Compiler, Request, Verified, Verifier, VerifyError, verify};
pub use mote_js::{Error, Kind, Lender, Loan, Outcome, Profile, Scope, Value};
pub use mote_kernel::{
    App, Board, DataError, DataRequest, Event, Events, Failure, Pid, Resource, Statistics, Status,
    Stream,
};
pub use natives::{Module, Native, NativeFn, Natives};
pub use vm::{Options, Vm};

pub type Result<T> = core::result::Result<T, Error>;
