//! The cryptography of applets.

#![no_std]
#![forbid(unsafe_code)]

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub result: i16,
    /// About how many simple steps it took. Sixteen make one reduction.
    pub steps: u32,
}

pub fn run(_operation: u8, _argument: i16, _work: &mut [u8], _random: &mut dyn FnMut() -> Option<u32>) -> Outcome {
    Outcome { result: -1, steps: 1 }
}
