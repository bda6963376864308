//! Compiles and runs patterns as an embedder would.

use std::ops::Range;

use mote_package::Text;
use mote_regexp::{Error, Flags, Outcome, Program, Properties, compile};

pub type Captures = Option<Vec<Option<Range<usize>>>>;

/// A string, stored both ways if it can be.
pub struct Stored {
    narrow: Option<Vec<u8>>,
    wide: Vec<[u8; 2]>,
}

impl Stored {
    pub fn new(units: &[u16]) -> Self {
        Self {
            narrow: units.iter().map(|&unit| u8::try_from(unit).ok()).collect(),
            wide: units.iter().map(|unit| unit.to_le_bytes()).collect(),
        }
    }

    pub fn wide(&self) -> Text<'_> {
        Text::Wide(&self.wide)
    }

    pub fn narrowest(&self) -> Text<'_> {
        self.narrow.as_deref().map_or(self.wide(), Text::Narrow)
    }
}

pub fn units(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

/// Compiles in `room` bytes with `slice` fuel at a time. Also counts the calls that it took.
pub fn build_in(
    pattern: &str,
    flags: &str,
    room: usize,
    slice: u32,
) -> Result<(Vec<u8>, usize), Error> {
    let flags = Flags::parse(Text::Narrow(flags.as_bytes())).unwrap();
    let pattern = Stored::new(&units(pattern));
    let mut out = vec![0; room];
    let mut resume =
        || compile(pattern.narrowest(), flags, Properties::ALL, &mut out, &mut { slice });
    let (calls, outcome) = (1..).find_map(|calls| Some((calls, resume().transpose()?))).unwrap();
    assert_eq!(resume().transpose(), Some(outcome));
    outcome.map(|length| (out[..length].to_vec(), calls))
}

/// The program or the error, which must not depend on pauses.
pub fn build(pattern: &str, flags: &str) -> Result<Vec<u8>, Error> {
    let mut room = 250 + 4 * pattern.len();
    loop {
        let attempt = |slice| build_in(pattern, flags, room, slice).map(|(program, _)| program);
        let result = attempt(u32::MAX);
        if result != Err(Error::NoRoom) {
            assert_eq!(attempt(1), result);
            return result;
        }
        room *= 2;
    }
}

pub struct Run {
    pub captures: Captures,
    pub fuel: u64,
    pub words: usize,
}

/// Searches with `slice` fuel at a time, from the least state, which grows by `grow`.
pub fn run(bytes: &[u8], subject: Text, index: usize, slice: u32, grow: fn(usize) -> usize) -> Run {
    let program = Program::new(bytes).unwrap();
    let mut state = vec![0xdead_beef; program.least_state()];
    program.start(&mut state, index, program.flags().contains(Flags::STICKY));
    let mut spent = 0;
    let matched = loop {
        let mut fuel = slice;
        let outcome = program.run(subject, &mut state, &mut fuel);
        spent += u64::from(slice - fuel);
        match outcome {
            Outcome::Paused => assert_eq!(fuel, 0),
            Outcome::NeedsRoom => state.resize(grow(state.len()), 0xdead_beef),
            Outcome::Matched => break true,
            Outcome::Failed => break false,
            Outcome::Malformed => panic!("a compiled program was called malformed"),
        }
    };
    let captures = (0..program.capture_count()).map(|group| program.capture(&state, group));
    Run { captures: matched.then(|| captures.collect()), fuel: spent, words: state.len() }
}

/// The result, which must not depend on the subject's width, on pauses, or on the room given.
pub fn search(bytes: &[u8], subject: &[u16], index: usize) -> Captures {
    let stored = Stored::new(subject);
    let expected = run(bytes, stored.narrowest(), index, u32::MAX, |words| words * 64).captures;
    for text in [stored.narrowest(), stored.wide()] {
        for slice in [1, 5] {
            assert_eq!(
                run(bytes, text, index, slice, |words| words + 1).captures,
                expected,
                "{text:?}"
            );
        }
    }
    expected
}
