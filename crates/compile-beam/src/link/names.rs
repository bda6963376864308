//! What the linker tells lowering about the functions that one function calls.

use super::catalog::{Definition, Loaded, ModuleId, Origin};
use super::{Linker, module_info, policy};
use crate::Error;
use crate::ir::{Callee, FunctionId};
use crate::lower::Names;
use crate::term::{Mfa, Term};

pub struct Caller<'l, 'a> {
    pub linker: &'l mut Linker<'a>,
    pub id: FunctionId,
    /// A wrapper has none.
    pub module: Option<(ModuleId, &'l Loaded)>,
}

impl Caller<'_, '_> {
    fn origin(&self) -> Option<Origin> {
        self.module.map(|(_, loaded)| loaded.origin)
    }
}

impl Names for Caller<'_, '_> {
    fn external(&mut self, name: &Mfa) -> Result<Callee, Error> {
        let name = match name.parts() {
            ("mote_link", "start", 0) => self.linker.start.clone(),
            _ => name.clone(),
        };
        Ok(Callee { id: self.linker.resolve(&name, self.id)?, arity: name.arity })
    }

    fn local(&mut self, place: usize) -> Result<Callee, Error> {
        let (module, _) = self.module.expect("only a module's code has local calls");
        let id = self.linker.intern(Definition::Code(module, place))?;
        Ok(Callee { id, arity: self.linker.functions[id.0].name.arity })
    }

    fn stand_in(&mut self, place: usize) -> Result<Option<Mfa>, Error> {
        let Some((_, Loaded { module, origin: Origin::Otp, .. })) = self.module else {
            return Ok(None);
        };
        let function = &module.index()?.functions[place];
        let name = module.function_name(function);
        let is_exported = module.exports.contains_key(&(name.name.clone(), name.arity));
        let may_be_provided = is_exported || policy::is_provided_though_private(&name);
        let is_provided = may_be_provided && self.linker.catalog.provided(&name)?.is_some();
        Ok((function.is_stub || is_provided).then_some(name))
    }

    fn keeps_caller(&mut self, name: &Mfa) -> Result<bool, Error> {
        let is_jump = matches!(name.parts(), ("erlang", "apply" | "hibernate", _));
        Ok(self.origin() == Some(Origin::User)
            && !is_jump
            && self.linker.catalog.is_built_in(name)?)
    }

    fn constant(&mut self, name: &Mfa, arguments: &[Option<Term>]) -> Result<Option<Term>, Error> {
        Ok(match (name.parts(), arguments) {
            (("mote_link", "has_reports", 0), _) => {
                Some(Term::boolean(self.linker.options.reports))
            }
            (
                ("mote_link", "is_linked", 3),
                [
                    Some(Term::Atom(module)),
                    Some(Term::Atom(name)),
                    Some(Term::Small(arity @ 0..=255)),
                ],
            ) => {
                let name = Mfa { module: module.clone(), name: name.clone(), arity: *arity as u8 };
                Some(Term::boolean(self.linker.is_linked(name, self.id)?))
            }
            (("erlang", "get_module_info", arity @ 1..=2), [Some(Term::Atom(asked)), ..])
                if let Some((_, Loaded { module, .. })) = self.module
                    && module.name == *asked =>
            {
                Some(if arity == 1 {
                    module_info::list(module)?
                } else {
                    module_info::map(module)?
                })
            }
            _ => None,
        })
    }
}
