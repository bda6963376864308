//! oxc's scope analysis and its early errors, less one that it reports wrongly.
//!
//! In strict code it takes any `arguments` or `eval` that is inside a pattern or an update for the
//! target, even one that is only read, as in `[first = arguments] = list`.

use std::mem::replace;

use oxc::ast::ast::{Expression, Function, Program, PropertyDefinition, StaticBlock};
use oxc::ast_visit::{Visit, walk};
use oxc::diagnostics::{Diagnostics, OxcDiagnostic};
use oxc::semantic::{Scoping, SemanticBuilder};
use oxc::span::Span;
use oxc::syntax::scope::ScopeFlags;

use crate::Set;

pub fn analyze<'a>(program: &'a Program<'a>, finds_errors: bool) -> (Scoping, Diagnostics) {
    let mut built = SemanticBuilder::new().with_check_syntax_error(finds_errors).build(program);
    if built.diagnostics.has_errors() {
        let mut reads = Reads::default();
        reads.visit_program(program);
        built.diagnostics.retain(|error| !reads.is_mistaken_by(error));
    }
    (built.semantic.into_scoping(), built.diagnostics)
}

/// Where a name is read, and may be.
#[derive(Default)]
struct Reads {
    spans: Set<Span>,
    /// There `arguments` is an error anyway, which oxc does not then go on to report.
    is_in_initializer: bool,
}

impl Reads {
    fn is_mistaken_by(&self, error: &OxcDiagnostic) -> bool {
        error.message.starts_with("Cannot assign to '")
            && error.labels.last().is_some_and(|label| self.spans.contains(&label.span()))
    }

    fn within(&mut self, is_initializer: bool, visit: impl FnOnce(&mut Self)) {
        let outer = replace(&mut self.is_in_initializer, is_initializer);
        visit(self);
        self.is_in_initializer = outer;
    }
}

impl<'a> Visit<'a> for Reads {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        match expression {
            Expression::Identifier(it) if it.name == "arguments" && self.is_in_initializer => {}
            Expression::Identifier(it) => _ = self.spans.insert(it.span),
            other => walk::walk_expression(self, other),
        }
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.within(false, |this| walk::walk_function(this, it, flags));
    }

    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        self.visit_property_key(&it.key);
        self.within(true, |this| it.value.iter().for_each(|value| this.visit_expression(value)));
    }

    fn visit_static_block(&mut self, it: &StaticBlock<'a>) {
        self.within(true, |this| walk::walk_static_block(this, it));
    }
}
