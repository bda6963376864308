//! The natives on funs, and on the package's tables.

use mote_heap::Word;
use mote_isa::beam::term::{self, NIL, class};
use mote_isa::beam::{Types, atom};

use crate::stop::{OrStop, Result};
use crate::terms::{Terms, index, key};

impl Terms<'_> {
    pub(super) fn is_function(&self, fun: Word, arity: Word) -> Result {
        self.integer(arity).filter(|it| !it.is_negative()).or_badarg()?;
        Ok(atom::boolean(self.fun_arity(fun).is_some_and(|it| Word::count(it) == arity)))
    }

    /// `fun module:name/arity`
    pub fn new_export(&mut self, module: Word, name: Word, arity: Word) -> Result {
        let are_atoms = [module, name].iter().all(|&it| self.type_of(it).intersects(Types::ATOM));
        let count =
            index(arity).and_then(|it| u8::try_from(it).ok()).filter(|_| are_atoms).or_badarg()?;
        let function = key(module)
            .zip(key(name))
            .and_then(|(module, name)| self.unit.export(module, name, count));
        self.new_record(class::EXPORT, &[module, name, arity, function.map_or(NIL, Word::count)])
    }

    pub(super) fn describe_function(&mut self, function: Word) -> Result {
        match index(function).and_then(|it| self.unit.function(it)) {
            Some(it) => self.new_tuple(&[
                term::atom(it.module),
                term::atom(it.name),
                Word::count(it.arity.into()),
            ]),
            None => Ok(atom::UNDEFINED),
        }
    }

    /// The file is a binary of UTF-8. A stripped package gives offsets, which `mote logs` decodes.
    pub(super) fn locate(&mut self, place: Word) -> Result {
        const LONGEST_FILE: usize = 1024;
        let offset = index(place).or_badarg()? as u32;
        let function = Word::count(self.unit.function_at(offset).or_badarg()?);
        let (file, line) =
            match self.unit.lines.locate(offset).filter(|it| it.file.len() <= LONGEST_FILE) {
                Some(location) => {
                    (self.new_binary(location.file)?, self.new_i64(location.line.into())?)
                }
                None if self.unit.lines.files().next().is_none() => {
                    (self.new_binary(b"<code>")?, place)
                }
                None => (atom::UNDEFINED, atom::UNDEFINED),
            };
        self.new_tuple(&[function, file, line])
    }
}
