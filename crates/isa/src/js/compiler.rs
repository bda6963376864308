//! What the engine asks of a compiler, where its embedder has one.

use core::fmt::Debug;

use mote_package::Text;

use super::FunctionKind;

/// Source text that a running program wants as code.
#[derive(Clone, Copy, Debug)]
pub enum Request<'a> {
    /// For a direct `eval`, `scope` is what the compiler of the call wrote down about the bindings
    /// that are visible there. For an indirect one it is empty.
    Eval { source: Text<'a>, scope: Text<'a> },
    /// `Function` and its kin.
    Function { kind: FunctionKind, parameters: Text<'a>, body: Text<'a> },
    /// Another script, whose declarations last. Only an embedder asks for one.
    Script { source: Text<'a> },
}

pub trait Compiler: Debug {
    /// Gives a package whose entry point returns the completion value or the new function, or else
    /// the message of a `SyntaxError`. The package must pass [`verify_guest`](super::verify_guest).
    fn compile(&mut self, request: Request<'_>) -> Result<&[u8], &str>;
}
