//! What the [verifier](crate::verify) asks of a JavaScript package.

mod code;
mod guest;
mod operands;
mod tables;

use core::ops::ControlFlow::Continue;

use mote_package::{Key, Manifest, Package, StringPool, Text};

use self::code::{Frame, Functions};
pub use self::guest::verify_guest;
use super::{Part, Unit};
use crate::verify::{Checks, CodeCheck, Place, Progress, Starts, VerifyError};
use crate::well_known;

pub(crate) struct Check {
    stage: Stage,
    is_guest: bool,
}

enum Stage {
    Globals(usize),
    Functions(usize),
    Handlers(usize),
    Code(CodeCheck<Frame>),
}

impl Checks for Check {
    type Unit<'a> = Unit<'a>;

    const START: Self = Check { stage: Stage::Globals(0), is_guest: false };

    fn open<'a>(
        package: &Package<'a>,
        manifest: &Manifest<'a>,
    ) -> Result<Unit<'a>, VerifyError<'a>> {
        // Which of the known parts it may need, and which native modules, is for the runtime to say.
        if let Some(part) = Part::missing(manifest, &Part::ALL) {
            return Err(VerifyError::MissingPart(part));
        }
        let unit = Unit::read(package)?;
        tables::sizes(&unit).map_err(|rule| rule.at(Place::Package))?;
        Ok(unit)
    }

    fn strings<'u, 'a>(unit: &'u Self::Unit<'a>) -> &'u StringPool<'a> {
        &unit.strings
    }

    fn find_well_known(text: Text<'_>, hash: u32) -> Option<Key> {
        well_known::find(text, hash)
    }

    fn advance(&mut self, unit: &Unit<'_>, starts: &mut Starts<'_>) -> Progress {
        let (progress, next) = match &mut self.stage {
            Stage::Globals(at) => (tables::global(unit, at), Stage::Functions(0)),
            Stage::Functions(at) => (tables::function(unit, at), Stage::Handlers(0)),
            Stage::Handlers(at) => (tables::handler(unit, at), Stage::Code(CodeCheck::new())),
            Stage::Code(check) => {
                return check.advance(&Functions { unit, is_guest: self.is_guest }, starts);
            }
        };
        if progress?.is_break() {
            self.stage = next;
        }
        Ok(Continue(()))
    }
}
