//! What the [verifier](crate::verify) asks of a card package.
//!
//! Every register, field and parameter is declared a reference or a number, so holding each operand
//! to its declaration keeps the two apart on every path, with no need to follow the code's flow.
//!
//! It does not know an object's class, and looks up no name in the library. The engine does both as
//! it runs, and compares the signatures at each call.

mod classes;
mod code;
mod frame;
mod operands;
mod pools;
mod tables;

use core::ops::ControlFlow::Continue;

use mote_package::{Key, Manifest, Package, StringPool, StringTable, Text};

use self::frame::Frame;
use super::{Table, Unit};
use crate::verify::{self, Checks, CodeCheck, EngineCheck, Place, Progress, Starts};
use crate::verify::{Verifier, VerifyError, needs_nothing};

pub(crate) struct Check {
    stage: Stage,
    is_library: bool,
}

enum Stage {
    Table(Table, usize),
    Code(CodeCheck<Frame>),
}

/// A unit under examination.
#[derive(Clone, Copy)]
struct Candidate<'u, 'a> {
    unit: &'u Unit<'a>,
    is_library: bool,
}

impl Checks for Check {
    type Unit<'a> = Unit<'a>;

    const START: Self = Check { stage: Stage::Table(Table::ALL[0], 0), is_library: false };

    fn open<'a>(
        package: &Package<'a>,
        manifest: &Manifest<'a>,
    ) -> Result<Unit<'a>, VerifyError<'a>> {
        needs_nothing(manifest)?;
        let unit = Unit::read(package)?;
        tables::sizes(&unit).map_err(|rule| rule.at(Place::Package))?;
        Ok(unit)
    }

    fn strings<'u, 'a>(_: &'u Self::Unit<'a>) -> &'u StringPool<'a> {
        const TABLE: StringTable =
            StringTable { ends: &[], high_ends: &[], buckets: &[], text: &[] };
        &StringPool { well_known: 0, table: TABLE }
    }

    fn find_well_known(_: Text<'_>, _: u32) -> Option<Key> {
        None
    }

    fn advance(&mut self, unit: &Unit<'_>, starts: &mut Starts<'_>) -> Progress {
        let candidate = Candidate { unit, is_library: self.is_library };
        self.stage = match self.stage {
            Stage::Code(ref mut check) => return check.advance(&candidate, starts),
            Stage::Table(table, index) => match (table.check(candidate, index), table.next()) {
                (Some(Err(rule)), _) => return Err(rule.at(table.place(index))),
                (Some(Ok(())), _) => Stage::Table(table, index + 1),
                (None, Some(next)) => Stage::Table(next, 0),
                (None, None) => Stage::Code(CodeCheck::new()),
            },
        };
        Ok(Continue(()))
    }
}

/// Holds the library's image to the rules for a package, except that it may have native methods,
/// exports, and a class with no superclass. [`Verifier::new`] explains `scratch`.
pub fn verify_library<'a>(
    bytes: &'a [u8],
    scratch: &mut [u64],
) -> Result<Unit<'a>, VerifyError<'a>> {
    let mut verifier = Verifier::new(bytes, scratch);
    if let Some((_, EngineCheck::Card(check))) = verifier.reach_engine() {
        check.is_library = true;
    }
    match *verifier.finish()?.unit() {
        verify::Unit::Card(unit) => Ok(unit),
        #[allow(unreachable_patterns, reason = "there may be no other engine")]
        other => Err(VerifyError::MissingEngine(other.engine())),
    }
}
