//! Seeded runs of a target, which need no coverage and give the same inputs each time.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fmt, panic, thread};

use crate::{Fate, Mutator, Target};

/// An input that takes longer counts as a hang. Most take milliseconds.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Debug, Default)]
pub struct Survey {
    fates: BTreeMap<Fate, u64>,
    /// The number of each input that panicked or hung, and its bytes.
    pub findings: Vec<(u64, Vec<u8>)>,
}

impl Survey {
    /// Checks an altered seed for each number. A hang ends it, and leaves that thread running.
    pub fn of(target: &'static Target, seeds: &[Vec<u8>], numbers: Range<u64>) -> Survey {
        let (inputs, to_check) = mpsc::channel::<Vec<u8>>();
        let (checked, outcomes) = mpsc::channel();
        thread::spawn(move || {
            let check = |input: Vec<u8>| panic::catch_unwind(|| (target.check)(&input)).ok();
            to_check.into_iter().try_for_each(|input| checked.send(check(input)))
        });
        let mut survey = Survey::default();
        for number in numbers {
            let input = altered(target, seeds, number);
            inputs.send(input.clone()).unwrap();
            let outcome = outcomes.recv_timeout(PATIENCE);
            match outcome {
                Ok(Some(fate)) => *survey.fates.entry(fate).or_default() += 1,
                _ => survey.findings.push((number, input)),
            }
            if outcome == Err(RecvTimeoutError::Timeout) {
                break;
            }
        }
        survey
    }

    pub fn count(&self, fate: Fate) -> u64 {
        self.fates.get(&fate).copied().unwrap_or(0)
    }
}

/// It differs from its seed.
fn altered(target: &Target, seeds: &[Vec<u8>], number: u64) -> Vec<u8> {
    let mutator = &mut Mutator::seeded(number);
    let seed = mutator.random.choice(seeds).expect("a target has seeds");
    let mut input = seed.clone();
    while input == *seed || mutator.random.u8(..3) == 0 {
        input = (target.alter)(&input, mutator);
    }
    input
}

impl fmt::Display for Survey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [refused, ran, failed, faulted] =
            [Fate::Refused, Fate::Ran, Fate::Failed, Fate::Faulted].map(|it| self.count(it));
        write!(out, "{refused} refused, {ran} ran, {failed} failed, {faulted} faulted, ")?;
        write!(out, "{} panicked or hung", self.findings.len())
    }
}
