//! Makes each imported name stand for the binding that it leads to.

use std::collections::BTreeSet;

use super::record::{Export, Imported};
use super::{FileId, Files};
use crate::scopes::{BindingId, Scopes};
use crate::{Error, Library, Map, Set};

/// A module that is imported as a whole.
pub struct Namespace<'a> {
    pub file: FileId,
    pub binding: BindingId,
    /// Sorted by their UTF-16 code units.
    pub exports: Vec<(&'a str, BindingId)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Target<'a> {
    Binding(BindingId),
    Namespace(FileId),
    Native(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Resolution<'a> {
    Found(Target<'a>),
    Missing,
    Ambiguous,
}

pub fn link<'a>(
    files: &Files<'a>,
    scopes: &mut Scopes<'a>,
    library: Option<&Library>,
) -> Result<Vec<Namespace<'a>>, Error> {
    let mut linker = Linker::new(files, scopes, library);
    for &id in &files.order {
        let record = &files.all[id].record;
        for (local, imported) in &record.imports {
            let binding = linker.require(id, imported)?;
            linker.scopes.add_import(id, local, binding);
        }
        for export in record.exports.values() {
            if let Export::Indirect(imported) = export {
                linker.require(id, imported)?;
            }
        }
    }
    // Filling in one namespace may call for another.
    let mut filled = 0;
    while let Some(namespace) = linker.namespaces.get(filled) {
        let exports = linker.all_exports(namespace.file);
        for &(_, binding) in &exports {
            linker.scopes.share(binding);
            linker.scopes.bindings[binding].escapes = true;
        }
        linker.namespaces[filled].exports = exports;
        filled += 1;
    }
    Ok(linker.namespaces)
}

/// The binding behind an export of the first file.
pub fn resolve_export<'a>(
    files: &Files<'a>,
    scopes: &mut Scopes<'a>,
    library: &Library,
    name: &'a str,
) -> Option<BindingId> {
    Linker::new(files, scopes, Some(library)).export(FileId(0), name)
}

struct Linker<'l, 'a> {
    files: &'l Files<'a>,
    scopes: &'l mut Scopes<'a>,
    library: Option<&'l Library<'l>>,
    namespaces: Vec<Namespace<'a>>,
    made: Map<Target<'a>, BindingId>,
}

impl<'l, 'a> Linker<'l, 'a> {
    fn new(files: &'l Files<'a>, scopes: &'l mut Scopes<'a>, library: Option<&'l Library>) -> Self {
        Linker { files, scopes, library, namespaces: Vec::new(), made: Map::default() }
    }

    fn require(&mut self, importer: FileId, imported: &Imported<'a>) -> Result<BindingId, Error> {
        let resolution = self.follow(importer, imported, &mut Set::default());
        self.binding(resolution).ok_or_else(|| {
            let file = &self.files.all[importer];
            let (specifier, _) = file.record.requests[imported.request.0];
            let name = imported.name.unwrap_or("*");
            let how_many = if resolution == Resolution::Ambiguous { "more than one" } else { "no" };
            let message = format!("The module '{specifier}' has {how_many} export named '{name}'");
            file.locate(Error::syntax(message), imported.span)
        })
    }

    fn export(&mut self, file: FileId, name: &'a str) -> Option<BindingId> {
        self.binding(self.resolve(file, name, &mut Set::default()))
    }

    fn binding(&mut self, resolution: Resolution<'a>) -> Option<BindingId> {
        let Resolution::Found(target) = resolution else { return None };
        if let Some(&binding) = self.made.get(&target) {
            return Some(binding);
        }
        let binding = match target {
            Target::Binding(binding) => return Some(binding),
            Target::Native(name) => self.scopes.add_native(name, self.library?)?,
            Target::Namespace(file) => {
                let binding = self.scopes.add_namespace(file);
                self.namespaces.push(Namespace { file, binding, exports: Vec::new() });
                binding
            }
        };
        self.made.insert(target, binding);
        Some(binding)
    }

    fn follow(
        &self,
        importer: FileId,
        imported: &Imported<'a>,
        asked: &mut Set<(FileId, &'a str)>,
    ) -> Resolution<'a> {
        match (self.files.all[importer].dependencies[imported.request.0], imported.name) {
            (Some(file), Some(name)) => self.resolve(file, name, asked),
            (Some(file), None) => Resolution::Found(Target::Namespace(file)),
            (None, Some(name)) => Resolution::Found(Target::Native(name)),
            (None, None) => Resolution::Missing,
        }
    }

    /// <https://tc39.es/ecma262/#sec-resolveexport>
    fn resolve(
        &self,
        id: FileId,
        name: &'a str,
        asked: &mut Set<(FileId, &'a str)>,
    ) -> Resolution<'a> {
        if !asked.insert((id, name)) {
            return Resolution::Missing;
        }
        let file = &self.files.all[id];
        match file.record.exports.get(name) {
            Some(Export::Indirect(imported)) => self.follow(id, imported, asked),
            Some(Export::Local(local)) => match file.record.imports.get(local) {
                Some(imported) => self.follow(id, imported, asked),
                None => Resolution::Found(Target::Binding(self.scopes.top_level(id, local))),
            },
            None if name == "default" => Resolution::Missing,
            None => self.stars(id).fold(Resolution::Missing, |so_far, star| {
                match (so_far, self.resolve(star, name, asked)) {
                    (Resolution::Missing, one) | (one, Resolution::Missing) => one,
                    (one, other) if one == other => one,
                    _ => Resolution::Ambiguous,
                }
            }),
        }
    }

    fn stars(&self, id: FileId) -> impl Iterator<Item = FileId> + use<'l, 'a> {
        let file = &self.files.all[id];
        file.record.stars.iter().filter_map(|request| file.dependencies[request.0])
    }

    fn all_exports(&mut self, file: FileId) -> Vec<(&'a str, BindingId)> {
        let (mut names, mut seen, mut pending) = (BTreeSet::new(), Set::default(), vec![file]);
        while let Some(next) = pending.pop() {
            if seen.insert(next) {
                names.extend(self.files.all[next].record.exports.keys().copied());
                pending.extend(self.stars(next));
            }
        }
        let resolved = names.into_iter().filter_map(|name| Some((name, self.export(file, name)?)));
        let mut exports: Vec<_> = resolved.collect();
        exports.sort_by(|(left, _), (right, _)| left.encode_utf16().cmp(right.encode_utf16()));
        exports
    }
}
