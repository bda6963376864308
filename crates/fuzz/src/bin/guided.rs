//! The target that `MOTE_FUZZ_TARGET` names, under libFuzzer. The script `guided` builds and runs this.

#![no_main]

use std::env;
use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use mote_fuzz::{Mutator, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("MOTE_FUZZ_TARGET").unwrap_or_default();
    Target::named(&name).expect("MOTE_FUZZ_TARGET should name a target")
});

fuzz_target!(|input: &[u8]| {
    (TARGET.check)(input);
});

fuzz_mutator!(|buffer: &mut [u8], length: usize, most: usize, seed: u32| {
    let mutator = &mut Mutator::guided(seed.into(), fuzzer_mutate);
    let altered = (TARGET.alter)(&buffer[..length], mutator);
    if altered.len() > most {
        return length.min(most);
    }
    buffer[..altered.len()].copy_from_slice(&altered);
    altered.len()
});
