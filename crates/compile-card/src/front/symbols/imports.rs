//! Imports (JLS 7.5).

use super::unknown::{is_card_api, is_java_se};
use super::{Member, Scope, Site, Symbols};
use crate::front::errors::{Checked, Reported};
use crate::front::syntax::ast::{Import, Name, dotted, span_of};
use crate::tree::{ClassId, FieldId, FileId, MethodId};

/// The annotations that need no import.
const BUILT_IN: [&str; 5] =
    ["Deprecated", "FunctionalInterface", "Override", "SafeVarargs", "SuppressWarnings"];

impl Import {
    /// The name that it brings in, unless it is on demand.
    fn name(&self) -> Option<&Name> {
        self.path.last().filter(|_| !self.on_demand)
    }

    /// The class or the package that it takes from.
    fn source(&self) -> &[Name] {
        &self.path[..self.path.len() - usize::from(!self.on_demand)]
    }

    /// The class that it names, or for an import on demand, perhaps the package.
    fn subject(&self) -> &[Name] {
        if self.is_static { self.source() } else { &self.path }
    }
}

impl Symbols<'_> {
    /// The imports of one kind that may bring in a name.
    fn imports_of(
        &self,
        name: &Name,
        file: FileId,
        on_demand: bool,
    ) -> impl Iterator<Item = &Import> {
        self.unit(file).imports.iter().filter(move |import| match import.name() {
            Some(imported) => !on_demand && imported.text == name.text,
            None => on_demand,
        })
    }

    /// An import must name a nested class through the class that declares it.
    fn canonical_class(&self, path: &[Name], file: FileId) -> Option<ClassId> {
        let (top, rest) = self.leading_class(path, file)?;
        rest.iter()
            .try_fold(top, |class, name| self.class(class).nested.get(name.text.as_str()).copied())
    }

    pub(super) fn imported_classes(
        &self,
        name: &Name,
        file: FileId,
        on_demand: bool,
    ) -> Vec<ClassId> {
        let scope = Scope { file, class: None };
        let mut found = Vec::new();
        for import in self.imports_of(name, file, on_demand) {
            match self.canonical_class(import.source(), file) {
                Some(outer) if import.is_static => {
                    found.extend(self.nested_classes(outer, &name.text))
                }
                Some(outer) => found.extend(self.class(outer).nested.get(name.text.as_str())),
                None => {
                    found.extend(self.class_in_package(&dotted(import.source()), &name.text, file))
                }
            }
        }
        if on_demand {
            found.extend(self.class_in_package("java.lang", &name.text, file));
        }
        found.retain(|&class| self.can_access_class(scope, class));
        found
    }

    /// The classes from which static imports of one kind may bring in a field or a method.
    pub fn static_sources(&self, name: &Name, file: FileId, on_demand: bool) -> Vec<ClassId> {
        let imports = self.imports_of(name, file, on_demand).filter(|import| import.is_static);
        imports.filter_map(|import| self.canonical_class(import.source(), file)).collect()
    }

    pub fn imported_fields(&self, class: ClassId, name: &Name, file: FileId) -> Vec<FieldId> {
        let mut fields = self.fields_named(class, &name.text);
        fields.retain(|&field| self.is_importable(self.field_member(field), class, file));
        fields
    }

    pub fn imported_methods(&self, class: ClassId, name: &Name, file: FileId) -> Vec<MethodId> {
        let mut methods = self.methods_named(class, &name.text);
        methods.retain(|&method| self.is_importable(self.method_member(method), class, file));
        methods
    }

    fn is_importable(&self, member: Member, from: ClassId, file: FileId) -> bool {
        member.is_static && self.can_access(Scope { file, class: None }, member, Site::of(from))
    }

    /// If a name is unknown because an import found nothing, reports that import instead.
    pub fn blame_import(&self, name: &Name, file: FileId) -> Option<Reported> {
        let on_demand =
            self.imports_of(name, file, true).filter(|import| !self.is_excused(import, file));
        let mut suspects = self.imports_of(name, file, false).chain(on_demand);
        suspects.find_map(|import| self.check_import(import, file).err())
    }

    /// The packages of the standard API whose classes a file imports all at once.
    pub(super) fn api_imported_on_demand(&self, file: FileId) -> Option<String> {
        let imports =
            self.unit(file).imports.iter().filter(|import| import.on_demand && !import.is_static);
        let packages = imports.map(|import| dotted(&import.path));
        let packages = packages.filter(|package| is_card_api(package) || is_java_se(package));
        packages
            .map(|package| format!("`{package}`"))
            .reduce(|all, next| format!("{all} or {next}"))
    }

    /// Whether an import that finds nothing is harmless until it is used: it may serve only annotations
    /// or comments.
    fn is_excused(&self, import: &Import, file: FileId) -> bool {
        let unit = self.unit(file);
        let subject = dotted(import.subject());
        let is_explained = |annotation: &String| {
            let name = Name { text: annotation.clone(), span: import.span.clone() };
            annotation.contains('.')
                || BUILT_IN.contains(&annotation.as_str())
                || self.imports_of(&name, file, false).next().is_some()
                || self.classes.iter().any(|class| class.syntax.name.text == *annotation)
        };
        match import.name() {
            _ if self.canonical_class(import.subject(), file).is_some() => false,
            _ if is_java_se(&subject) => true,
            Some(name) => unit.annotation_words.contains(&name.text),
            None => !is_card_api(&subject) && !unit.annotations.iter().all(is_explained),
        }
    }

    pub fn check_imports(&self) {
        for file in (0..self.units.len()).map(FileId) {
            for import in
                self.unit(file).imports.iter().filter(|import| !self.is_excused(import, file))
            {
                _ = self.check_import(import, file);
                self.check_import_clash(import, file);
            }
        }
    }

    fn check_import(&self, import: &Import, file: FileId) -> Checked<()> {
        self.check_import_subject(import, file)?;
        if self.has_members { self.check_import_member(import, file) } else { Ok(()) }
    }

    fn check_import_subject(&self, import: &Import, file: FileId) -> Checked<()> {
        let path = import.subject();
        let span = span_of(path);
        if let Some(class) = self.canonical_class(path, file) {
            let mut classes = self.enclosing(self.inside(class));
            return classes.try_for_each(|class| {
                self.require_class_access(class, &span, Scope { file, class: None })
            });
        }
        let name = dotted(path);
        if import.is_static || !import.on_demand {
            return Err(self.missing(&span, "class", &name));
        }
        let mut classes = self.packages.get(&name).into_iter().flat_map(|package| package.values());
        if classes.any(|&class| !self.is_hidden(class, file)) {
            return Ok(());
        }
        Err(self.missing(&span, "package", &name))
    }

    fn check_import_member(&self, import: &Import, file: FileId) -> Checked<()> {
        let (Some(name), true) = (import.name(), import.is_static) else { return Ok(()) };
        let Some(class) = self.canonical_class(import.source(), file) else { return Ok(()) };
        if !self.imported_classes(name, file, false).is_empty()
            || !self.imported_fields(class, name, file).is_empty()
            || !self.imported_methods(class, name, file).is_empty()
        {
            return Ok(());
        }
        let message =
            format!("`{}` has no static member `{}` to import", self.class_name(class), name.text);
        Err(self.errors.report(&name.span, message))
    }

    fn check_import_clash(&self, import: &Import, file: FileId) {
        let (Some(name), Some(class)) = (import.name(), self.canonical_class(&import.path, file))
        else {
            return;
        };
        let unit = self.unit(file);
        let own = self.class_in_package(&dotted(&unit.package), &name.text, file);
        let own = own.filter(|&own| self.file_of(own) == file);
        if own
            .or(self.imported_classes(name, file, false).first().copied())
            .is_some_and(|first| first != class)
        {
            self.errors
                .report(&name.span, format!("this file already has another `{}`", name.text));
        }
    }
}
