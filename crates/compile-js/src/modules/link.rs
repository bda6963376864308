//! Makes each imported name stand for the binding that it leads to.

use super::exports::{Resolution, Target};
use super::{FileId, Files, Format};
use crate::scopes::{BindingId, Scopes};
use crate::{Error, Library, Map};

/// A module that is imported as a whole.
pub struct Namespace<'a> {
    pub file: FileId,
    pub binding: BindingId,
    /// Sorted by their UTF-16 code units. Those that nothing can ask for are left out.
    pub exports: Vec<(&'a str, BindingId)>,
}

pub fn link<'a>(
    files: &Files<'a>,
    scopes: &mut Scopes<'a>,
    library: Option<&Library>,
) -> Result<Vec<Namespace<'a>>, Error> {
    let mut linker = Linker::new(files, scopes, library);
    for &id in &files.order {
        for (local, imported) in &files.all[id].record.imports {
            let resolution = files.search().follow(id, imported);
            match (linker.binding(resolution), resolution) {
                (Some(binding), _) => linker.scopes.add_import(id, local, binding),
                (None, Resolution::Found(Target::Native(_))) => {
                    return Err(files.refuse_import(id, imported, "no"));
                }
                (None, _) => {}
            }
        }
        // The order of the namespaces must not depend on hashing.
        let mut shortcuts = Vec::from_iter(files.all[id].shortcuts.values());
        shortcuts.sort_by_key(|&&(name, _)| name);
        for &(name, target) in shortcuts {
            if let Some(binding) = linker.binding(Resolution::Found(target)) {
                linker.scopes.add_import(id, name, binding);
            }
        }
    }
    for file in files.linked_modules().chain(files.offered().filter(|_| library.is_none())) {
        match files.all[file].format {
            Format::Native => {
                linker.export(file, "default").into_iter().for_each(|it| linker.scopes.share(it))
            }
            _ => _ = linker.binding(Resolution::Found(Target::Namespace(file))),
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

    fn export(&mut self, file: FileId, name: &'a str) -> Option<BindingId> {
        self.binding(self.files.search().resolve(file, name))
    }

    /// None for a declaration that has been dropped.
    fn binding(&mut self, resolution: Resolution<'a>) -> Option<BindingId> {
        let target = resolution.target()?;
        if let Some(&binding) = self.made.get(&target) {
            return Some(binding);
        }
        let binding = match target {
            Target::Local(file, name) => return self.scopes.own(self.scopes.top(file), name),
            Target::Native(name) => self.scopes.add_native(name, self.library?)?,
            Target::Namespace(file) if !self.files.all[file].needs_namespace => return None,
            Target::Namespace(file) => {
                let binding = self.scopes.add_namespace(file);
                self.namespaces.push(Namespace { file, binding, exports: Vec::new() });
                binding
            }
        };
        self.made.insert(target, binding);
        Some(binding)
    }

    fn all_exports(&mut self, file: FileId) -> Vec<(&'a str, BindingId)> {
        let names = self.files.exported_names(file).into_iter();
        let mut exports = Vec::from_iter(names.filter_map(|it| Some((it, self.export(file, it)?))));
        exports.sort_by(|(left, _), (right, _)| left.encode_utf16().cmp(right.encode_utf16()));
        exports
    }
}
