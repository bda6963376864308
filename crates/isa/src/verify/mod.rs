//! Decides, on the chip, whether a package may run.
//!
//! The checks are a series of stages, each a cursor that advances by a small piece of work, so a
//! device can go on running its other apps while it verifies a new one. The checksum and
//! the strings come first, and then the checks of the package's engine.

mod code;
mod engines;
mod error;
mod starts;
mod strings;
#[cfg(any(feature = "js", feature = "beam"))]
mod tables;
mod verified;

use core::ops::ControlFlow::{self, Break, Continue};
use core::ops::Range;

use crc::{Digest, NoTable};
use mote_package::{CHECKSUM, Envelope, FormatError};

pub(crate) use self::code::{Code, CodeCheck};
pub use self::engines::Unit;
pub(crate) use self::engines::{Checks, EngineCheck};
pub use self::error::{Place, Rule, VerifyError};
pub(crate) use self::starts::Starts;
use self::strings::StringCheck;
#[cfg(any(feature = "js", feature = "beam"))]
pub(crate) use self::tables::{common_sizes, next_entry};
use self::verified::open;
pub use self::verified::{Sealed, Verified};

/// The most bytes that one piece of work sums, hashes or compares.
const PIECE: usize = 32;

/// What a piece of work comes to: a broken rule, the end of its stage, or more to do.
pub(crate) type Progress = Result<ControlFlow<()>, VerifyError<'static>>;

/// Verifies a package without pausing. [`Verifier::new`] explains `scratch`.
pub fn verify<'a>(bytes: &'a [u8], scratch: &mut [u64]) -> Result<Verified<'a>, VerifyError<'a>> {
    Verifier::new(bytes, scratch).finish()
}

/// A verification that can be paused.
pub struct Verifier<'a, 'scratch> {
    state: State<'a>,
    starts: Starts<'scratch>,
}

#[allow(clippy::large_enum_variant, reason = "there is no allocator to box it in")]
enum State<'a> {
    /// The checksum comes first, so that damage is not mistaken for a compiler's error.
    Summing {
        envelope: Envelope<'a>,
        rest: &'a [u8],
        digest: Digest<'static, u32, NoTable>,
    },
    Checking {
        candidate: Verified<'a>,
        stage: Stage,
    },
    Refused(VerifyError<'a>),
}

/// How far a [`Verifier`] has got, without its borrows, so that flash can be written meanwhile.
pub struct Checkpoint {
    checksum: u32,
    /// The bytes that are yet to be summed, and the sum so far.
    summing: Option<(usize, Digest<'static, u32, NoTable>)>,
    stage: Stage,
    has_aliases: bool,
    stretch: Range<u32>,
    spare: u64,
}

enum Stage {
    Strings(StringCheck),
    Engine(EngineCheck),
    Passed,
}

impl<'a, 'scratch> Verifier<'a, 'scratch> {
    /// `scratch` may have any size and contents. With a bit for each byte of the longest function,
    /// every function is read twice; with less, a long one is read once more for each scratchful.
    pub fn new(bytes: &'a [u8], scratch: &'scratch mut [u64]) -> Self {
        let state = match Envelope::parse(bytes) {
            Ok(envelope) => {
                State::Summing { envelope, rest: envelope.body, digest: CHECKSUM.digest() }
            }
            Err(error) => State::Refused(error.into()),
        };
        Verifier { state, starts: Starts::new(scratch) }
    }

    /// Runs up to the engine's own checks, for a caller that adapts them.
    #[cfg(any(feature = "js", feature = "card"))]
    pub(crate) fn reach_engine(&mut self) -> Option<(&mut Unit<'a>, &mut EngineCheck)> {
        while !matches!(self.state, State::Checking { stage: Stage::Engine(_), .. }) {
            self.step(1).ok()?;
        }
        match &mut self.state {
            State::Checking { candidate, stage: Stage::Engine(check) } => {
                Some((&mut candidate.unit, check))
            }
            _ => None,
        }
    }

    pub(crate) fn finish(&mut self) -> Result<Verified<'a>, VerifyError<'a>> {
        loop {
            if let Some(verified) = self.step(u32::MAX)? {
                return Ok(verified);
            }
        }
    }

    /// There is none once the package has been refused.
    pub fn pause(self) -> Option<Checkpoint> {
        let (checksum, summing, stage, has_aliases) = match self.state {
            State::Summing { envelope, rest, digest } => {
                (envelope.checksum, Some((rest.len(), digest)), Stage::Passed, false)
            }
            State::Checking { candidate, stage } => {
                (candidate.package.checksum(), None, stage, candidate.has_aliases)
            }
            State::Refused(_) => return None,
        };
        let Starts { stretch, spare, .. } = self.starts;
        Some(Checkpoint { checksum, summing, stage, has_aliases, stretch, spare })
    }

    /// Takes a new verifier to where another paused. The package may have moved, but it and the
    /// scratch must be as they were. With another package, this does nothing.
    pub fn resume(&mut self, from: Checkpoint) {
        let State::Summing { envelope, rest, digest } = &mut self.state else { return };
        if envelope.checksum != from.checksum {
            return;
        }
        (self.starts.stretch, self.starts.spare) = (from.stretch, from.spare);
        if let Some((left, sum)) = from.summing {
            (*rest, *digest) = (&rest[rest.len().saturating_sub(left)..], sum);
        } else if let Ok(candidate) = open(*envelope) {
            let candidate = Verified { has_aliases: from.has_aliases, ..candidate };
            self.state = State::Checking { candidate, stage: from.stage };
        }
    }

    /// Does up to `budget` pieces of work: an instruction, a table's entry, or 32 bytes of the
    /// checksum or of a string. It gives `None` until there is a verdict, and then that verdict.
    pub fn step(&mut self, budget: u32) -> Result<Option<Verified<'a>>, VerifyError<'a>> {
        for _ in 0..budget {
            match self.advance() {
                Ok(Continue(())) => continue,
                Ok(Break(())) => {}
                Err(error) => self.state = State::Refused(error),
            }
            break;
        }
        match self.state {
            State::Checking { candidate, stage: Stage::Passed } => Ok(Some(candidate)),
            State::Refused(error) => Err(error),
            _ => Ok(None),
        }
    }

    fn advance(&mut self) -> Result<ControlFlow<()>, VerifyError<'a>> {
        match &mut self.state {
            State::Summing { envelope, rest: [], digest } => {
                if digest.clone().finalize() != envelope.checksum {
                    return Err(FormatError::Checksum.into());
                }
                let stage = Stage::Strings(StringCheck::at(0));
                self.state = State::Checking { candidate: open(*envelope)?, stage };
            }
            State::Summing { rest, digest, .. } => {
                digest.update(rest.split_off(..rest.len().min(PIECE)).unwrap_or_default());
            }
            State::Checking { candidate: Verified { unit, has_aliases, .. }, stage } => match stage
            {
                Stage::Strings(check) => {
                    if check.advance(unit, has_aliases)?.is_break() {
                        *stage = Stage::Engine(EngineCheck::of(unit));
                    }
                }
                Stage::Engine(check) => {
                    if check.advance(unit, &mut self.starts)?.is_break() {
                        *stage = Stage::Passed;
                    }
                }
                Stage::Passed => return Ok(Break(())),
            },
            State::Refused(_) => return Ok(Break(())),
        }
        Ok(Continue(()))
    }
}

/// For an engine with no optional parts. The firmware's native modules are JavaScript's.
#[cfg(any(feature = "beam", feature = "card"))]
pub(crate) fn needs_nothing<'a>(
    manifest: &mote_package::Manifest<'a>,
) -> Result<(), VerifyError<'a>> {
    if let Some(part) = manifest.parts.iter().next() {
        return Err(VerifyError::MissingPart(part));
    }
    manifest.natives.iter().next().map_or(Ok(()), |it| Err(VerifyError::MissingNative(it)))
}
