//! What a module imports and exports.

use indexmap::IndexMap;
use oxc::ast::ast::*;
use oxc::span::{GetSpan, Span};

use crate::Error;

/// The binding of an `export default` that gives itself no name.
pub const DEFAULT_BINDING: &str = "*default*";

/// A place in [`Record::requests`].
#[derive(Clone, Copy, Debug)]
pub struct Request(pub usize);

#[derive(Clone, Copy, Debug)]
pub struct Specifier<'a> {
    pub specifier: &'a str,
    pub span: Span,
    /// Whether it has `with { type: "json" }`.
    pub wants_json: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Imported<'a> {
    pub request: Request,
    /// None is the whole namespace.
    pub name: Option<&'a str>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Export<'a> {
    Local(&'a str),
    Indirect(Imported<'a>),
}

impl<'a> Export<'a> {
    pub fn imported(&self) -> Option<&Imported<'a>> {
        if let Export::Indirect(imported) = self { Some(imported) } else { None }
    }
}

#[derive(Debug, Default)]
pub struct Record<'a> {
    /// Each specifier, in the order of the source.
    pub requests: Vec<Specifier<'a>>,
    /// By local name.
    pub imports: IndexMap<&'a str, Imported<'a>>,
    pub exports: IndexMap<&'a str, Export<'a>>,
    /// Those of `export *`.
    pub stars: Vec<Request>,
    /// Where an import has a phase or an unknown attribute.
    pub error: Option<(Error, Span)>,
}

impl<'a> Record<'a> {
    pub fn new(program: &Program<'a>) -> Self {
        let mut record = Record::default();
        for declaration in program.body.iter().filter_map(Statement::as_module_declaration) {
            record.add(declaration);
        }
        record
    }

    fn request(&mut self, source: &StringLiteral<'a>, clause: Option<&WithClause>) -> Request {
        let attributes = clause.map_or(&[][..], |clause| &clause.with_entries);
        let is_unknown =
            |it: &&ImportAttribute| it.key.as_arena_str() != "type" || it.value.value != "json";
        if let Some(unknown) = attributes.iter().find(is_unknown) {
            let error = Error::syntax("The only import attribute is type: \"json\"");
            self.error = Some((error, unknown.span));
        }
        let (specifier, wants_json) = (source.value.as_str(), !attributes.is_empty());
        self.requests.push(Specifier { specifier, span: source.span, wants_json });
        Request(self.requests.len() - 1)
    }

    fn add(&mut self, declaration: &ModuleDeclaration<'a>) {
        match declaration {
            ModuleDeclaration::ImportDeclaration(it) => self.add_import(it),
            ModuleDeclaration::ExportAllDeclaration(it) => {
                let request = self.request(&it.source, it.with_clause.as_deref());
                let Some(exported) = &it.exported else { return self.stars.push(request) };
                let export = Export::Indirect(Imported { request, name: None, span: it.span });
                self.exports.insert(exported.name().as_str(), export);
            }
            ModuleDeclaration::ExportFromDeclaration(it) => {
                let request = self.request(&it.source, it.with_clause.as_deref());
                for ExportSpecifier { local, exported, span, .. } in &it.specifiers {
                    let name = Some(local.name().as_str());
                    let export = Export::Indirect(Imported { request, name, span: *span });
                    self.exports.insert(exported.name().as_str(), export);
                }
            }
            ModuleDeclaration::ExportNamedDeclaration(it) => {
                for ExportSpecifier { local, exported, .. } in &it.specifiers {
                    let export = Export::Local(local.name().as_str());
                    self.exports.insert(exported.name().as_str(), export);
                }
            }
            ModuleDeclaration::ExportDeclaration(it) => {
                for name in declared_names(&it.declaration) {
                    self.exports.insert(name, Export::Local(name));
                }
            }
            ModuleDeclaration::ExportDefaultDeclaration(it) => {
                self.exports.insert("default", Export::Local(default_binding(&it.declaration)));
            }
            _ => {}
        }
    }

    fn add_import(&mut self, import: &ImportDeclaration<'a>) {
        let request = self.request(&import.source, import.with_clause.as_deref());
        if import.phase.is_some() {
            self.error = Some((Error::unsupported("Import phases"), import.span));
        }
        for specifier in import.specifiers.iter().flatten() {
            let name = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => {
                    Some(it.imported.name().as_str())
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default"),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
            };
            let imported = Imported { request, name, span: specifier.span() };
            self.imports.insert(specifier.local().name.as_str(), imported);
        }
    }
}

pub fn declared_names<'a>(declaration: &Declaration<'a>) -> Vec<&'a str> {
    let identifiers = match declaration {
        Declaration::VariableDeclaration(it) => {
            it.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()).collect()
        }
        other => Vec::from_iter(other.id()),
    };
    identifiers.into_iter().map(|it| it.name.as_str()).collect()
}

pub fn default_binding<'a>(declaration: &ExportDefaultDeclarationKind<'a>) -> &'a str {
    let own_name = match declaration {
        ExportDefaultDeclarationKind::FunctionDeclaration(it) => it.name(),
        ExportDefaultDeclarationKind::ClassDeclaration(it) => it.name(),
        _ => None,
    };
    own_name.map_or(DEFAULT_BINDING, |name| name.as_str())
}
