//! Starting and stopping apps.

use mote_isa::verify::{Sealed, Verified, VerifyError};
use mote_kernel::{App, Board};

use crate::Vm;
use crate::engines::{HAS_PROCESSES, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError<'a> {
    #[error("the package was refused: {0}")]
    Refused(VerifyError<'a>),
    #[error("out of memory")]
    OutOfMemory,
    #[error("there are already {} apps", App::MOST)]
    TooManyApps,
}

impl<'a, B: Board> Vm<'a, B> {
    /// Verifies a package and starts it. It runs where it lies.
    pub fn load(&mut self, package: &'a [u8]) -> Result<App, LoadError<'a>> {
        let package = self.kernel.with_scratch(|scratch| crate::verify(package, scratch));
        self.start(&package.map_err(LoadError::Refused)?)
    }

    /// Starts an app from a package that has been verified, as a [`Verifier`](crate::Verifier) can do
    /// a piece at a time. Its first process runs at the next [step](Self::step).
    pub fn start(&mut self, package: &Verified<'a>) -> Result<App, LoadError<'a>> {
        self.start_with(package, package.manifest().quota.map_or(u32::MAX, u32::from))
    }

    /// Whether this runtime has the engine, the parts and the native modules that a package needs.
    pub(crate) fn admit<'p>(&self, package: &Verified<'p>) -> Result<usize, VerifyError<'p>> {
        Program::admit(package, self.library.options, &self.extensions)
    }

    /// Starts an app whose package this does not go on borrowing, but is [lent](Self::lend).
    pub(crate) fn start_lent(&mut self, package: &Verified, quota: u32) -> Option<App> {
        let app = match HAS_PROCESSES {
            true => self.reborrow().start_with(package, quota).ok()?,
            false => App(self.library.packages.iter().position(Option::is_none)? as u8),
        };
        *self.library.packages.get_mut(usize::from(app.0))? = Some(Sealed::new(package).detached());
        Some(app)
    }

    fn start_with(&mut self, package: &Verified<'a>, quota: u32) -> Result<App, LoadError<'a>> {
        let engine = self.admit(package).map_err(LoadError::Refused)?;
        let library = &mut self.library;
        let loaded = self.kernel.load(quota, engine, &mut |kernel, app| {
            library.packages[usize::from(app.0) % App::MOST] = Some(Sealed::new(package));
            library.current = None;
            library.select(app, &self.extensions).ok_or(mote_heap::Error::Fault)?.start(kernel, app)
        });
        loaded.map_err(|error| match error {
            mote_heap::Error::TooLarge => LoadError::TooManyApps,
            _ => LoadError::OutOfMemory,
        })
    }

    /// Kills all of an app's processes, and forgets it. What they held is released in the next steps.
    pub fn unload(&mut self, app: App) {
        if HAS_PROCESSES {
            _ = self.kernel.unload(app);
        }
        // The C API's caller may now free the package.
        self.library.packages.get_mut(usize::from(app.0)).map(Option::take);
        self.library.current = None;
        self.failed.take_if(|failed| *failed == app);
    }
}
