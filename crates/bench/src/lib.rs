//! Drives the `mote` command, the firmware and Octane from outside, for measurements and for tests.

pub mod background;
pub mod budgets;
pub mod devices;
pub mod emulator;
pub mod erlang;
pub mod firmware;
mod known;
pub mod mote;
pub mod octane;
pub mod process;
pub mod processes;
pub mod scaling;
pub mod tally;
pub mod watching;
pub mod workload;

/// The root of the source tree.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
}
