//! The arithmetic alone. The card's tests drive it through the Java library.

mod curves;
mod rsa;
mod symmetric;

use mote_crypto::{MORE, Operation, run};

/// Repeats an operation until it ends, with random numbers from this seed.
fn finish(operation: Operation, argument: i16, work: &mut [u8], seed: u64) -> i16 {
    let mut noise = fastrand::Rng::with_seed(seed);
    finish_with(operation, argument, work, &mut || Some(noise.u32(..)))
}

fn finish_with(
    operation: Operation,
    argument: i16,
    work: &mut [u8],
    random: &mut dyn FnMut() -> Option<u32>,
) -> i16 {
    loop {
        match run(operation as u8, argument, work, random).result {
            MORE => {}
            result => return result,
        }
    }
}

#[test]
fn no_bytes_make_it_panic() {
    let mut noise = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let operation = noise.u8(..=Operation::RsaGenerate as u8 + 1);
        let is_rsa = operation >= Operation::RsaPublic as u8;
        let argument = match noise.u8(..8) {
            0 => noise.i16(..),
            _ if is_rsa => 32 * noise.i16(15..40),
            _ => noise.i16(-1..34),
        };
        let mut work = vec![
            noise.choice([0, 0xff, 0x55]).unwrap();
            noise.usize(..if is_rsa { 2000 } else { 400 })
        ];
        if noise.bool() {
            noise.fill(&mut work);
        }
        // Small numbers in a header are stages and positions that exist.
        work.iter_mut().take(12).for_each(|byte| *byte &= noise.choice([0, 1, 7, 0xff]).unwrap());
        let has_entropy = noise.bool();
        for _ in 0..if is_rsa { 4 } else { 1 } {
            let outcome =
                run(operation, argument, &mut work, &mut || has_entropy.then(|| noise.u32(..)));
            assert!(outcome.steps > 0 && outcome.result >= -4);
        }
    }
}
