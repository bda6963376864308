//! Plans the entry functions, and the global slots and functions that stand for files.

use mote_isa::js::GlobalKind;

use super::Program;
use crate::emit::Writer;
use crate::modules::{Entry, File, FileId, Method};
use crate::{Error, Map, Set};

/// How one entry function runs its files.
pub struct Plan<'p> {
    pub entry: &'p Entry,
    /// Whether it is the first process's.
    pub is_main: bool,
    /// Whether the library decides when each ES module runs.
    pub is_dynamic: bool,
}

impl<'p> Plan<'p> {
    fn new(program: &Program, entry: &'p Entry, is_main: bool) -> Self {
        let files = &program.files.all;
        let is_dynamic = entry.order.iter().any(|&id| {
            // While a module waits, those that do not depend on it carry on.
            files[id].dependencies.iter().flatten().any(|&it| program.awaits(it))
                || files[id].linked().any(|it| files[it].is_module() && !files[it].is_supplied())
        });
        Plan { entry, is_main, is_dynamic }
    }

    /// The main program's comes last, since a package starts at its last function.
    pub fn all(program: &Program<'p, '_>) -> Vec<Self> {
        let entries = &program.files.entries;
        (1..)
            .zip(entries)
            .map(|(count, it)| Plan::new(program, it, count == entries.len()))
            .collect()
    }

    pub fn last_root(&self) -> FileId {
        *self.entry.roots.last().expect("there is at least one source")
    }

    pub fn has_record(&self, file: &File) -> bool {
        file.is_commonjs() || self.is_dynamic && file.is_module() && !file.is_supplied()
    }
}

/// A function that the compiler makes for a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Piece {
    /// Makes a module's hoisted functions.
    Declarations,
    Body,
    /// Reads the exports for its namespace object.
    Reader,
    Finder(Method),
}

#[derive(Default)]
pub struct Linkage {
    pub records: Map<FileId, u16>,
    pub metas: Map<FileId, u16>,
    /// The global slots of all the tagged templates.
    pub templates: Vec<u16>,
    pub pieces: Map<(FileId, Piece), u16>,
    /// What stands in for the index of each spawned file's entry function.
    pub workers: Map<FileId, u16>,
    /// The files that more than one entry function runs.
    pub shared: Set<FileId>,
}

impl Linkage {
    pub fn new(program: &Program, plans: &[Plan], writer: &mut Writer) -> Result<Self, Error> {
        let (mut linkage, mut seen) = (Linkage::default(), Set::default());
        if program.library.is_none() {
            for _ in 0..program.scopes.templates {
                linkage.templates.push(writer.add_global("", GlobalKind::Private)?);
            }
        }
        for plan in plans {
            if !plan.is_main {
                linkage.workers.insert(plan.last_root(), writer.add_stand_in());
            }
            for &id in &plan.entry.order {
                let file = &program.files.all[id];
                if plan.has_record(file) && !linkage.records.contains_key(&id) {
                    linkage.records.insert(id, writer.add_global_for(file.run_by)?);
                }
                if !seen.insert(id) {
                    linkage.shared.insert(id);
                } else if file.survey.uses_import_meta {
                    linkage.metas.insert(id, writer.add_global_for(file.run_by)?);
                }
            }
        }
        Ok(linkage)
    }
}

impl Program<'_, '_> {
    /// Whether the file has a top-level `await`.
    pub fn awaits(&self, file: FileId) -> bool {
        self.scopes.function_of(self.scopes.top(file)).awaits
    }
}
