//! How a computer talks to a device, over any stream of bytes that may lose or spoil some.
//!
//! The computer sends one request at a time, and repeats it until the reply comes. The device answers
//! a repeat from its copy of the last reply, so nothing is done twice. Neither keeps anything that a
//! fresh greeting does not replace, so either may vanish at any moment.

#![cfg_attr(not(feature = "client"), no_std)]
#![forbid(unsafe_code)]

#[cfg(feature = "client")]
pub mod client;
mod endpoint;
pub mod frame;
pub mod log;
mod messages;
mod proof;
mod refusal;

pub use endpoint::{Endpoint, Port, Reply, Request, Service};
pub use messages::{
    AppReport, Command, Crash, DeviceReport, Greeting, LEAST_FRAME, PROTOCOL_VERSION, Phase,
    TAIL_SIZE,
};
pub use refusal::{Cause, Outcome, Refusal};
