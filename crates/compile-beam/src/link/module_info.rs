//! What `module_info/0,1` give, as literals.

use crate::Error;
use crate::read::Module;
use crate::term::{Atom, Term};

/// The result of `module_info/0`.
pub fn list(module: &Module) -> Result<Term, Error> {
    Ok(Term::list(items(module)?.map(|(key, value)| Term::pair(Term::atom(key), value))))
}

/// The result of `module_info/1` for each key.
pub fn map(module: &Module) -> Result<Term, Error> {
    let functions = module.index()?.functions.iter().map(|it| function(&it.name, it.arity));
    let more = [
        ("functions", Term::list(functions)),
        ("nifs", Term::Nil),
        ("native", Term::boolean(false)),
    ];
    let items = items(module)?.into_iter().chain(more);
    Ok(Term::map(items.map(|(key, value)| (Term::atom(key), value)).collect()))
}

fn items(module: &Module) -> Result<[(&'static str, Term); 5], Error> {
    let exports = module.exports.keys().rev().map(|(name, arity)| function(name, *arity));
    Ok([
        ("module", Term::Atom(module.name.clone())),
        ("exports", Term::list(exports)),
        ("attributes", module.attributes()?),
        ("compile", module.compilation()?),
        ("md5", Term::binary(&module.md5())),
    ])
}

fn function(name: &Atom, arity: u8) -> Term {
    Term::pair(Term::Atom(name.clone()), Term::Small(arity.into()))
}
