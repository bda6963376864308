//! The parts of Unicode 17.0 that JavaScript needs, in little flash.
//!
//! Each part has its own tables, so firmware links only those of the parts that it calls.

#![no_std]
#![forbid(unsafe_code)]

mod case;
pub mod normalization;
mod numbers;
pub mod properties;

pub use case::{Case, Casing, casing, convert};
