//! Where the machine meets its engines. Another engine is one more line at the end.

use mote_heap::StackVisitor;
use mote_isa::verify::{Sealed, Unit, Verified, VerifyError};
use mote_kernel::{App, Board, Index, Kernel, Result};

use crate::Options;
#[cfg(feature = "js")]
pub(crate) use crate::js::Extensions;
use crate::overseer::Overseer;

/// Whether any engine runs processes. Firmware that has only the card needs no mailboxes either, and so
/// does without the kernel's code.
pub(crate) const HAS_PROCESSES: bool = cfg!(any(feature = "js", feature = "beam"));

/// Each app's, by its number.
pub(crate) type Packages<'a> = [Option<Sealed<'a>>; App::MOST];

/// All that a process may use in its turn.
#[cfg_attr(not(any(feature = "js", feature = "beam")), allow(dead_code))]
pub(crate) struct Turn<'t, 'a, B> {
    pub kernel: &'t mut Kernel<'a>,
    pub board: &'t mut B,
    pub overseer: &'t mut Option<&'a mut dyn Overseer>,
    #[cfg_attr(not(feature = "js"), allow(dead_code))]
    pub extensions: &'t mut Extensions<'a, B>,
    pub packages: &'t Packages<'a>,
    pub app: App,
    pub index: Index,
}

/// A package, opened by the engine that runs it.
pub(crate) trait Engine<'a>: Sized {
    const STACK_VISITOR: StackVisitor;

    /// Whether this runtime has the parts and the native modules that a package needs.
    fn admit<B>(
        _: &Verified<'a>,
        _: Options,
        _: &Extensions<B>,
    ) -> core::result::Result<(), VerifyError<'a>> {
        Ok(())
    }

    fn open<B>(
        package: &Verified<'a>,
        options: Options,
        extensions: &Extensions<'a, B>,
    ) -> Option<Self>;

    /// Spawns an app's first process.
    fn start(&self, kernel: &mut Kernel, app: App) -> Result<Index>;

    /// Runs a process, and then puts it to sleep or back in the queue.
    fn run<B: Board>(&self, turn: Turn<B>) -> Result<()>;
}

/// Firmware can add nothing to the other engines.
#[cfg(not(feature = "js"))]
pub(crate) struct Extensions<'a, B>(core::marker::PhantomData<fn(&'a (), B)>);

#[cfg(not(feature = "js"))]
impl<B> Extensions<'_, B> {
    pub const NONE: Self = Extensions(core::marker::PhantomData);

    pub fn reborrow(&self) -> Extensions<'_, B> {
        Extensions::NONE
    }

    pub fn finalize(&self, _: &mut B, _: mote_kernel::Foreign) {}
}

macro_rules! engines {
    ($($engine:ident in $module:ident if $feature:literal,)+) => {
        #[allow(clippy::large_enum_variant, reason = "there is no allocator to box it in")]
        pub(crate) enum Program<'a> {
            $(#[cfg(feature = $feature)] $engine(crate::$module::Program<'a>),)+
        }

        /// The engines' places among the stack visitors.
        enum Place { $(#[cfg(feature = $feature)] $engine,)+ }

        pub(crate) const STACK_VISITORS: &[StackVisitor] = &[
            $(#[cfg(feature = $feature)] <crate::$module::Program as Engine>::STACK_VISITOR,)+
        ];

        #[allow(unreachable_patterns, reason = "another crate may have given the verifier more engines")]
        impl<'a> Program<'a> {
            /// Gives the place of the engine that can run a package.
            pub fn admit<B>(
                package: &Verified<'a>,
                options: Options,
                extensions: &Extensions<B>,
            ) -> core::result::Result<usize, VerifyError<'a>> {
                match package.unit() {
                    $(#[cfg(feature = $feature)] Unit::$engine(_) => {
                        <crate::$module::Program as Engine>::admit(package, options, extensions)?;
                        Ok(Place::$engine as usize)
                    })+
                    other => Err(VerifyError::MissingEngine(other.engine())),
                }
            }

            pub fn open<B>(
                package: &Verified<'a>,
                options: Options,
                extensions: &Extensions<'a, B>,
            ) -> Option<Self> {
                match package.unit() {
                    $(#[cfg(feature = $feature)] Unit::$engine(_) => {
                        Engine::open(package, options, extensions).map(Program::$engine)
                    })+
                    _ => None,
                }
            }

            pub fn start(&self, kernel: &mut Kernel, app: App) -> Result<Index> {
                match self {
                    $(#[cfg(feature = $feature)] Program::$engine(it) => Engine::start(it, kernel, app),)+
                }
            }

            #[inline]
            pub fn run<B: Board>(&self, turn: Turn<B>) -> Result<()> {
                match self {
                    $(#[cfg(feature = $feature)] Program::$engine(it) => Engine::run(it, turn),)+
                }
            }

            #[cfg(feature = "js")]
            pub fn js(&self) -> Option<&crate::js::Program<'a>> {
                match self {
                    Program::JavaScript(program) => Some(program),
                    _ => None,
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
