//! What a file may ask for as it runs.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::Scoping;
use oxc::span::{GetSpan, Span};

use super::commonjs::{self, Exports};
use super::environment::{decide, is_node_env};
use super::parts::{self, Part};
use super::spawns::{ForeignCall, foreign_calls};
use super::{Format, Method};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// The build fails without it.
    Essential,
    /// The error waits until the program gets there.
    Optional,
    /// A path, or the start of one, that a computed `import()` in the same file might be given.
    Possible,
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub method: Method,
    pub specifier: &'a str,
    pub span: Span,
    pub need: Need,
}

#[derive(Default)]
pub struct Survey<'a> {
    pub calls: Vec<Call<'a>>,
    pub foreign_calls: Vec<ForeignCall<'a>>,
    /// The strings that a computed specifier might end with.
    pub endings: Vec<&'a str>,
    pub uses_import_meta: bool,
    /// Where it reads `process.env.NODE_ENV`.
    pub node_env: Vec<Span>,
    /// Whether it names `require`, `module` or `exports` without declaring them.
    pub mentions_commonjs: bool,
    /// Whether it also takes them for granted, where a UMD wrapper would test for them.
    pub needs_commonjs: bool,
    /// Of a CommonJS module.
    pub exports: Exports<'a>,
    /// Of an ES module: one for each top-level statement.
    pub parts: Vec<Part<'a>>,
}

impl<'a> Survey<'a> {
    pub fn new(program: &Program<'a>, scoping: &Scoping, format: Format) -> Self {
        let (survey, paths) = Default::default();
        let mut surveyor = Surveyor { scoping, survey, paths, guards: 0, computes_import: false };
        surveyor.visit_program(program);
        let Surveyor { mut survey, paths, computes_import, .. } = surveyor;
        survey.node_env.sort_by_key(|place| place.start);
        survey.calls.extend(paths.into_iter().filter(|_| computes_import));
        match format {
            Format::CommonJs => survey.exports = commonjs::exports(program),
            _ => survey.calls.retain(|call| call.method == Method::Import),
        }
        if format == Format::Module {
            survey.parts = parts::of(program, scoping);
        }
        if format == Format::Module || !survey.calls.is_empty() {
            survey.foreign_calls = foreign_calls(program, scoping);
        }
        survey
    }
}

struct Surveyor<'s, 'a> {
    scoping: &'s Scoping,
    survey: Survey<'a>,
    paths: Vec<Call<'a>>,
    /// How many conditions and `try` statements are around the code in hand.
    guards: usize,
    computes_import: bool,
}

pub fn literal_text<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    match expression.without_parentheses() {
        Expression::StringLiteral(it) => Some(it.value.as_str()),
        Expression::TemplateLiteral(it) => it.single_quasi().map(|text| text.as_str()),
        _ => None,
    }
}

/// The specifier, if this is `require("...")`.
pub fn required<'a>(call: &CallExpression<'a>) -> Option<&'a str> {
    let [argument] = &call.arguments[..] else { return None };
    literal_text(argument.as_expression()?).filter(|_| call.callee.is_specific_id("require"))
}

pub fn is_free(name: &IdentifierReference, scoping: &Scoping) -> bool {
    name.reference_id.get().is_none_or(|id| scoping.get_reference(id).symbol_id().is_none())
}

impl<'a> Surveyor<'_, 'a> {
    fn is_free(&self, expression: &Expression) -> bool {
        matches!(expression, Expression::Identifier(name) if is_free(name, self.scoping))
    }

    fn guarded(&mut self, visit: impl FnOnce(&mut Self)) {
        self.guards += 1;
        visit(self);
        self.guards -= 1;
    }

    /// Visits what runs only if the test comes out as `when`. If it never does, nothing is bundled for it.
    fn branch(&mut self, test: &Expression, when: bool, visit: impl FnOnce(&mut Self)) {
        let count = self.survey.calls.len();
        self.guarded(visit);
        if decide(test) == Some(!when) {
            self.survey.calls.truncate(count);
        }
    }

    fn note_path(&mut self, specifier: &'a str, span: Span) {
        if specifier.starts_with("./") || specifier.starts_with("../") {
            self.paths.push(Call { method: Method::Import, specifier, span, need: Need::Possible });
        } else if [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".json"]
            .iter()
            .any(|it| specifier.ends_with(it))
        {
            self.survey.endings.push(specifier);
        }
    }
}

impl<'a> Visit<'a> for Surveyor<'_, 'a> {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        if is_node_env(it, self.scoping) {
            self.survey.node_env.push(it.span());
        }
        walk::walk_expression(self, it);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.survey.mentions_commonjs |=
            matches!(it.name.as_str(), "require" | "module" | "exports")
                && is_free(it, self.scoping);
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        let is_exports = it.object.is_specific_id("exports")
            || it.object.is_specific_id("module") && it.property.name == "exports";
        self.survey.needs_commonjs |= is_exports && self.guards == 0 && self.is_free(&it.object);
        self.visit_expression(&it.object);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let Some(specifier) = required(it).filter(|_| self.is_free(&it.callee)) else {
            return walk::walk_call_expression(self, it);
        };
        let need = if self.guards == 0 { Need::Essential } else { Need::Optional };
        self.survey.calls.push(Call { method: Method::Require, specifier, span: it.span, need });
        self.survey.mentions_commonjs = true;
        self.survey.needs_commonjs |= need == Need::Essential;
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        match literal_text(&it.source) {
            Some(specifier) => {
                let (method, need) = (Method::Import, Need::Optional);
                self.survey.calls.push(Call { method, specifier, span: it.span, need });
            }
            None => self.computes_import = true,
        }
        walk::walk_import_expression(self, it);
    }

    fn visit_import_meta(&mut self, _: &ImportMeta) {
        self.survey.uses_import_meta = true;
    }

    fn visit_string_literal(&mut self, it: &StringLiteral<'a>) {
        self.note_path(it.value.as_str(), it.span);
    }

    fn visit_template_element(&mut self, it: &TemplateElement<'a>) {
        self.note_path(it.value.raw.as_str(), it.span);
    }

    fn visit_try_statement(&mut self, it: &TryStatement<'a>) {
        self.guarded(|this| walk::walk_try_statement(this, it));
    }

    fn visit_if_statement(&mut self, it: &IfStatement<'a>) {
        self.guarded(|this| this.visit_expression(&it.test));
        self.branch(&it.test, true, |this| this.visit_statement(&it.consequent));
        self.branch(&it.test, false, |this| {
            it.alternate.iter().for_each(|it| this.visit_statement(it))
        });
    }

    fn visit_switch_case(&mut self, it: &SwitchCase<'a>) {
        self.guarded(|this| walk::walk_switch_case(this, it));
    }

    fn visit_conditional_expression(&mut self, it: &ConditionalExpression<'a>) {
        self.guarded(|this| this.visit_expression(&it.test));
        self.branch(&it.test, true, |this| this.visit_expression(&it.consequent));
        self.branch(&it.test, false, |this| this.visit_expression(&it.alternate));
    }

    fn visit_logical_expression(&mut self, it: &LogicalExpression<'a>) {
        self.visit_expression(&it.left);
        self.branch(&it.left, it.operator.is_and(), |this| this.visit_expression(&it.right));
    }
}
