//! What the [verifier](crate::verify) asks of an Erlang package.
//!
//! It does not follow what registers hold, or how deep the stack is. The engine checks those as it runs.

mod code;
mod literals;
mod operands;
mod tables;

use core::ops::ControlFlow::Continue;

use mote_package::{Key, Manifest, Package, StringPool, Text};

use self::code::Frame;
use self::literals::LiteralCheck;
use super::{Unit, atom};
use crate::verify::{Checks, CodeCheck, Place, Progress, Starts, VerifyError, needs_nothing};

pub(crate) struct Check(Stage);

enum Stage {
    Atoms(usize),
    Functions(usize),
    Exports(usize),
    Literals(LiteralCheck),
    Code(CodeCheck<Frame>),
}

impl Checks for Check {
    type Unit<'a> = Unit<'a>;

    const START: Self = Check(Stage::Atoms(0));

    fn open<'a>(
        package: &Package<'a>,
        manifest: &Manifest<'a>,
    ) -> Result<Unit<'a>, VerifyError<'a>> {
        needs_nothing(manifest)?;
        let unit = Unit::read(package)?;
        tables::sizes(&unit).map_err(|rule| rule.at(Place::Package))?;
        Ok(unit)
    }

    fn strings<'u, 'a>(unit: &'u Self::Unit<'a>) -> &'u StringPool<'a> {
        &unit.atoms
    }

    fn find_well_known(text: Text<'_>, _: u32) -> Option<Key> {
        let place = atom::WELL_KNOWN.iter().position(|it| it.as_bytes() == text.bytes())?;
        Some(Key(place as u16))
    }

    fn advance(&mut self, unit: &Unit<'_>, starts: &mut Starts<'_>) -> Progress {
        let (progress, next) = match &mut self.0 {
            Stage::Atoms(at) => (tables::atom(unit, at), Stage::Functions(0)),
            Stage::Functions(at) => (tables::function(unit, at), Stage::Exports(0)),
            Stage::Exports(at) => (tables::export(unit, at), Stage::Literals(LiteralCheck::START)),
            Stage::Literals(check) => (check.advance(unit, starts), Stage::Code(CodeCheck::new())),
            Stage::Code(check) => return check.advance(unit, starts),
        };
        if progress?.is_break() {
            self.0 = next;
        }
        Ok(Continue(()))
    }
}
