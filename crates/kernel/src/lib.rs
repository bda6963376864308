//! What the engines run on: the board, and the life of a process.

#![no_std]
#![forbid(unsafe_code)]

mod board;
mod status;

pub use board::{Board, Stream};
pub use status::{Failure, Statistics, Status};
