//! Imports and exports, less the names that are only types.

use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::span::{GetSpan, Span};

use super::Stripper;

impl<'a> Stripper<'_, 'a> {
    /// Says whether the statement was one of those that it deals with.
    pub(super) fn module_statement(&mut self, statement: &Statement<'a>) -> bool {
        match statement {
            Statement::ImportDeclaration(it) => self.import(it),
            Statement::ExportFromDeclaration(it) => self.erase_types(&it.specifiers),
            Statement::ExportNamedDeclaration(it) => self.erase_types(&it.specifiers),
            Statement::ExportDefaultDeclaration(it) => match &it.declaration {
                ExportDefaultDeclarationKind::Identifier(name) if self.is_type(name) => {
                    self.edits.replace(it.span, ";");
                }
                _ => return false,
            },
            Statement::ExportDeclaration(it) => match &it.declaration {
                Declaration::TSEnumDeclaration(inner) if self.is_declared(&inner.id) => {
                    self.enumeration(inner, it.span.start, None);
                }
                Declaration::TSNamespaceDeclaration(inner) if self.is_declared(&inner.id) => {
                    self.namespace(inner, it.span.start, None);
                }
                _ => return false,
            },
            Statement::TSImportEqualsDeclaration(it) if !self.is_used_as_value(&it.id) => {
                self.edits.replace(it.span, ";");
            }
            Statement::TSExportAssignment(it) => {
                let head = Span::new(it.span.start, it.expression.span().start);
                self.edits.replace(head, "module.exports =");
                self.visit_expression(&it.expression);
                self.edits.terminate(it.span);
            }
            _ => return false,
        }
        true
    }

    /// As with `tsc`, an import that no value needs is not even run.
    fn import(&mut self, import: &ImportDeclaration<'a>) {
        let Some(specifiers) = import.specifiers.as_ref().filter(|it| !it.is_empty()) else {
            return;
        };
        let (mut clause, mut named) = (Vec::new(), Vec::new());
        for specifier in specifiers.iter().filter(|it| self.is_used_as_value(it.local())) {
            let text = self.edits.text[specifier.span()].replace(['\r', '\n'], " ");
            match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) if it.import_kind.is_type() => {}
                ImportDeclarationSpecifier::ImportSpecifier(_) => named.push(text),
                _ => clause.push(text),
            }
        }
        if named.len() + clause.len() == specifiers.len() {
            return;
        }
        clause.extend((!named.is_empty()).then(|| format!("{{ {} }}", named.join(", "))));
        if clause.is_empty() {
            return self.edits.replace(import.span, ";");
        }
        let head = Span::new(import.span.start, import.source.span.start);
        self.edits.replace(head, format!("import {} from ", clause.join(", ")));
    }

    fn erase_types(&mut self, specifiers: &[ExportSpecifier<'a>]) {
        for it in specifiers {
            if it.export_kind.is_type()
                || matches!(&it.local, ModuleExportName::IdentifierReference(name) if self.is_type(name))
            {
                self.edits.erase_item(it.span);
            }
        }
    }

    pub(super) fn import_equals(&mut self, it: &TSImportEqualsDeclaration<'a>) {
        self.edits.replace(Span::new(it.span.start, it.id.span.start), "const ");
        self.visit_ts_module_reference(&it.module_reference);
        self.edits.terminate(it.span);
    }

    fn is_used_as_value(&self, name: &BindingIdentifier) -> bool {
        self.scoping.get_resolved_references(name.symbol_id()).any(|it| it.is_value())
    }

    fn is_type(&self, name: &IdentifierReference) -> bool {
        self.symbol(name).is_some_and(|symbol| {
            let flags = self.scoping.symbol_flags(symbol);
            flags.is_type_import() || flags.is_ambient() || !flags.is_value() && !flags.is_import()
        })
    }
}
