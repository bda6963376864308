//! Where the verifier meets each engine's own checks. Another engine is one more line at the end.

use mote_package::{Engine, Key, Manifest, Package, StringPool, Text};

use super::{Progress, Starts, VerifyError};

/// How far an engine's checks have got. It borrows nothing, so that it can be part of a checkpoint.
pub(crate) trait Checks {
    type Unit<'a>;

    const START: Self;

    /// Makes the checks whose cost does not grow with the package.
    fn open<'a>(
        package: &Package<'a>,
        manifest: &Manifest<'a>,
    ) -> Result<Self::Unit<'a>, VerifyError<'a>>;

    fn strings<'u, 'a>(unit: &'u Self::Unit<'a>) -> &'u StringPool<'a>;

    /// The key of a string that the firmware holds, given its [`Text::hash`].
    fn find_well_known(text: Text<'_>, hash: u32) -> Option<Key>;

    /// Does one piece of work. The strings have passed.
    fn advance(&mut self, unit: &Self::Unit<'_>, starts: &mut Starts<'_>) -> Progress;
}

macro_rules! engines {
    ($($engine:ident in $module:ident if $feature:literal,)+) => {
        /// A package's code, as its engine reads it.
        #[derive(Clone, Copy, Debug)]
        pub enum Unit<'a> {
            $(#[cfg(feature = $feature)] $engine(crate::$module::Unit<'a>),)+
        }

        pub(crate) enum EngineCheck {
            $(#[cfg(feature = $feature)] $engine(crate::$module::verify::Check),)+
        }

        impl<'a> Unit<'a> {
            $(
                #[cfg(feature = $feature)]
                #[allow(irrefutable_let_patterns, reason = "there may be no other engine")]
                pub fn $module(&self) -> Option<&crate::$module::Unit<'a>> {
                    if let Unit::$engine(unit) = self { Some(unit) } else { None }
                }
            )+

            pub fn engine(&self) -> Engine {
                match self {
                    $(#[cfg(feature = $feature)] Unit::$engine(_) => Engine::$engine,)+
                }
            }

            pub(super) fn open(
                package: &Package<'a>,
                manifest: &Manifest<'a>,
            ) -> Result<Self, VerifyError<'a>> {
                match manifest.engine {
                    $(#[cfg(feature = $feature)] Engine::$engine => {
                        crate::$module::verify::Check::open(package, manifest).map(Unit::$engine)
                    })+
                    #[allow(unreachable_patterns, reason = "there may be every engine")]
                    other => Err(VerifyError::MissingEngine(other)),
                }
            }

            pub(super) fn strings(&self) -> &StringPool<'a> {
                match self {
                    $(#[cfg(feature = $feature)] Unit::$engine(unit) => {
                        crate::$module::verify::Check::strings(unit)
                    })+
                }
            }

            pub(super) fn find_well_known(&self, text: Text<'_>, hash: u32) -> Option<Key> {
                match self {
                    $(#[cfg(feature = $feature)] Unit::$engine(_) => {
                        crate::$module::verify::Check::find_well_known(text, hash)
                    })+
                }
            }
        }

        impl EngineCheck {
            pub(super) fn of(unit: &Unit<'_>) -> Self {
                match unit {
                    $(#[cfg(feature = $feature)] Unit::$engine(_) => Self::$engine(Checks::START),)+
                }
            }

            pub(super) fn advance(&mut self, unit: &Unit<'_>, starts: &mut Starts<'_>) -> Progress {
                match (self, unit) {
                    $(#[cfg(feature = $feature)] (Self::$engine(check), Unit::$engine(unit)) => {
                        check.advance(unit, starts)
                    })+
                    // A checkpoint has come back to another package with the same checksum.
                    #[allow(unreachable_patterns, reason = "there may be only one engine")]
                    _ => Err(mote_package::FormatError::Checksum.into()),
                }
            }
        }
    };
}

engines! {
    JavaScript in js if "js",
    Erlang in beam if "beam",
    Card in card if "card",
}
