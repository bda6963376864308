//! What firmware adds to the engine: native modules, loans and a compiler.

use mote_isa::js::Compiler;
use mote_js::{Lender, Loader, NativeNames};
use mote_kernel::{Board, Foreign};

use super::natives::{Bound, Natives};
use crate::Vm;

pub(crate) struct Extensions<'a, B> {
    pub(super) natives: Bound<'a, B>,
    pub(super) has_native_globals: bool,
    pub(super) lender: Option<&'a dyn Lender>,
    pub(super) loader: Option<Loader<'a>>,
}

impl<B> Extensions<'_, B> {
    pub const NONE: Self =
        Extensions { natives: Bound::NONE, has_native_globals: false, lender: None, loader: None };

    /// The same for a shorter while, without the compiler.
    pub fn reborrow(&self) -> Extensions<'_, B> {
        let Extensions { natives, has_native_globals, lender, .. } = *self;
        Extensions { natives, has_native_globals, lender, loader: None }
    }

    pub fn finalize(&self, board: &mut B, foreign: Foreign) {
        self.natives.finalize(board, foreign);
    }
}

impl<'a, B: Board> Vm<'a, B> {
    /// Makes `eval` and `Function` work, where they would throw an `EvalError`. What they compile is
    /// verified and kept in the buffer.
    pub fn set_compiler(&mut self, compiler: &'a mut dyn Compiler) {
        self.extensions.loader = Some(Loader::new(compiler));
    }

    /// Gives the native modules, which packages may then import. A second call does nothing.
    pub fn set_natives(&mut self, natives: &'a dyn Natives<B>) {
        self.extensions.natives = Bound::new(self.extensions.natives.natives().unwrap_or(natives));
        self.extensions.has_native_globals = self.extensions.natives.find_module("").is_some();
        self.library.current = None;
    }

    /// Gives the text and bytes that [`Scope::lent`](crate::Scope::lent) finds by key. A second call does nothing.
    pub fn set_loans(&mut self, lender: &'a dyn Lender) {
        self.extensions.lender.get_or_insert(lender);
        self.library.current = None;
    }
}
