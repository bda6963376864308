//! What a module imports and exports.

use indexmap::IndexMap;
use oxc::ast::ast::*;
use oxc::span::{GetSpan, Span};

/// The binding of an `export default` that gives itself no name.
pub const DEFAULT_BINDING: &str = "*default*";

/// A place in [`Record::requests`].
#[derive(Clone, Copy, Debug)]
pub struct Request(pub usize);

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

#[derive(Debug, Default)]
pub struct Record<'a> {
    /// Each specifier, in the order of the source.
    pub requests: Vec<(&'a str, Span)>,
    /// By local name.
    pub imports: IndexMap<&'a str, Imported<'a>>,
    pub exports: IndexMap<&'a str, Export<'a>>,
    /// Those of `export *`.
    pub stars: Vec<Request>,
    /// Where an import has a phase or attributes.
    pub unsupported: Option<Span>,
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
        if let Some(clause) = clause.filter(|clause| !clause.with_entries.is_empty()) {
            self.unsupported = Some(clause.span);
        }
        self.requests.push((source.value.as_str(), source.span));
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
                let identifiers = match &it.declaration {
                    Declaration::VariableDeclaration(it) => {
                        let declarators = it.declarations.iter();
                        declarators.flat_map(|it| it.id.get_binding_identifiers()).collect()
                    }
                    other => Vec::from_iter(other.id()),
                };
                for name in identifiers.into_iter().map(|it| it.name.as_str()) {
                    self.exports.insert(name, Export::Local(name));
                }
            }
            ModuleDeclaration::ExportDefaultDeclaration(it) => {
                let own_name = match &it.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(it) => it.name(),
                    ExportDefaultDeclarationKind::ClassDeclaration(it) => it.name(),
                    _ => None,
                };
                let local = own_name.map_or(DEFAULT_BINDING, |name| name.as_str());
                self.exports.insert("default", Export::Local(local));
            }
            _ => {}
        }
    }

    fn add_import(&mut self, import: &ImportDeclaration<'a>) {
        let request = self.request(&import.source, import.with_clause.as_deref());
        if import.phase.is_some() {
            self.unsupported = Some(import.span);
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
