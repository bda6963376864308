//! Follows an imported name to the declaration that it stands for.

use std::collections::BTreeSet;

use super::record::{Export, Imported};
use super::{File, FileId, Files, Format};
use crate::{Error, Set};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target<'a> {
    Local(FileId, &'a str),
    Namespace(FileId),
    Native(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resolution<'a> {
    Found(Target<'a>),
    Missing,
    Ambiguous,
}

impl<'a> Resolution<'a> {
    pub fn target(self) -> Option<Target<'a>> {
        if let Resolution::Found(target) = self { Some(target) } else { None }
    }
}

/// One search through the modules' exports.
pub struct Search<'s, 'a> {
    files: &'s Files<'a>,
    asked: Set<(FileId, &'a str)>,
    /// The modules that passed the name on.
    pub through: Vec<FileId>,
}

impl<'a> Files<'a> {
    pub fn search(&self) -> Search<'_, 'a> {
        Search { files: self, asked: Set::default(), through: Vec::new() }
    }

    /// Fails if the module imports or re-exports a name that leads nowhere.
    pub fn check_imports(&self, id: FileId) -> Result<(), Error> {
        let record = &self.all[id].record;
        let is_native =
            |id: Option<FileId>| id.is_some_and(|id| self.all[id].format == Format::Native);
        if let Some(star) =
            record.stars.iter().find(|it| is_native(self.all[id].dependencies[it.0]))
        {
            let message =
                "Only the firmware knows a native module's exports, so name those to pass on";
            return Err(self.all[id].locate(Error::syntax(message), record.requests[star.0].span));
        }
        let File { survey, is_typescript, .. } = &self.all[id];
        let is_used = |name| survey.parts.iter().flat_map(|it| &it.uses).any(|it| it.name == name);
        let imports = record.imports.iter().map(|(&local, imported)| (Some(local), imported));
        let reexports = record.exports.values().filter_map(Export::imported).map(|it| (None, it));
        for (local, imported) in imports.chain(reexports) {
            match self.search().follow(id, imported) {
                Resolution::Found(_) => {}
                // What TypeScript only passes on may be a type, which has been stripped.
                Resolution::Missing if *is_typescript && !local.is_some_and(is_used) => {}
                Resolution::Missing => return Err(self.refuse_import(id, imported, "no")),
                Resolution::Ambiguous => {
                    return Err(self.refuse_import(id, imported, "more than one"));
                }
            }
        }
        Ok(())
    }

    pub fn refuse_import(&self, id: FileId, imported: &Imported, how_many: &str) -> Error {
        let file = &self.all[id];
        let specifier = file.record.requests[imported.request.0].specifier;
        let name = imported.name.unwrap_or("*");
        let mut message = format!("The module '{specifier}' has {how_many} export named '{name}'");
        let source = file.dependencies[imported.request.0];
        if let Some(module) = source.and_then(|source| self.all[source].format.builtin()) {
            message += &format!(": it exports {}", module.exports.join(", "));
        }
        file.locate(Error::syntax(message), imported.span)
    }

    /// Some of these may be ambiguous, or be a `default` that `export *` does not pass on.
    pub fn exported_names(&self, file: FileId) -> BTreeSet<&'a str> {
        let (mut names, mut seen, mut pending) = (BTreeSet::new(), Set::default(), vec![file]);
        while let Some(next) = pending.pop() {
            if seen.insert(next) {
                names.extend(self.all[next].record.exports.keys().copied());
                pending.extend(self.stars(next));
            }
        }
        names
    }

    fn stars(&self, id: FileId) -> impl Iterator<Item = FileId> {
        let file = &self.all[id];
        file.record.stars.iter().filter_map(|request| file.dependencies[request.0])
    }
}

impl<'a> Search<'_, 'a> {
    pub fn follow(&mut self, importer: FileId, imported: &Imported<'a>) -> Resolution<'a> {
        match (self.files.all[importer].dependencies[imported.request.0], imported.name) {
            (Some(file), name) if self.files.all[file].format == Format::Native => {
                Resolution::Found(Target::Local(file, name.unwrap_or("default")))
            }
            (Some(file), Some(name)) => match self.files.all[file].format {
                // Only running it would tell all that a CommonJS module exports.
                Format::Facade(source) if self.files.all[source].format == Format::CommonJs => {
                    Resolution::Found(Target::Local(file, name))
                }
                _ => self.resolve(file, name),
            },
            (Some(file), None) => Resolution::Found(Target::Namespace(file)),
            (None, Some(name)) => Resolution::Found(Target::Native(name)),
            (None, None) => Resolution::Missing,
        }
    }

    /// What a name means at a module's top level.
    pub fn local(&mut self, id: FileId, name: &'a str) -> Resolution<'a> {
        match self.files.all[id].record.imports.get(name) {
            Some(imported) => self.follow(id, imported),
            None => Resolution::Found(Target::Local(id, name)),
        }
    }

    /// <https://tc39.es/ecma262/#sec-resolveexport>
    pub fn resolve(&mut self, id: FileId, name: &'a str) -> Resolution<'a> {
        if !self.asked.insert((id, name)) {
            return Resolution::Missing;
        }
        let files = self.files;
        let resolution = match files.all[id].record.exports.get(name) {
            Some(Export::Indirect(imported)) => self.follow(id, imported),
            Some(Export::Local(local)) => self.local(id, local),
            None if name == "default" => Resolution::Missing,
            None => files.stars(id).fold(Resolution::Missing, |so_far, star| {
                match (so_far, self.resolve(star, name)) {
                    (Resolution::Missing, one) | (one, Resolution::Missing) => one,
                    (one, other) if one == other => one,
                    _ => Resolution::Ambiguous,
                }
            }),
        };
        self.through.extend(resolution.target().map(|_| id));
        resolution
    }
}
