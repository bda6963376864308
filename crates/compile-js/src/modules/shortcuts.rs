//! Turns `namespace.name` into an import of that name, which is faster and needs no namespace object.

use oxc::allocator::Allocator;
use oxc::ast::ast::{Expression, Program};
use oxc::ast::builder::AstBuilder;
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::span::Span;

use super::exports::Target;
use crate::Map;

/// By the span of each expression: its dotted name, which no variable can hide, and what that means.
pub type Shortcuts<'a> = Map<Span, (&'a str, Target<'a>)>;

pub fn take<'a>(allocator: &'a Allocator, program: &mut Program<'a>, shortcuts: &Shortcuts<'a>) {
    Rewriter { builder: AstBuilder::new(allocator), shortcuts }.visit_program(program);
}

struct Rewriter<'r, 'a> {
    builder: AstBuilder<'a>,
    shortcuts: &'r Shortcuts<'a>,
}

impl<'a> VisitMut<'a> for Rewriter<'_, 'a> {
    fn visit_expression(&mut self, it: &mut Expression<'a>) {
        match it {
            Expression::StaticMemberExpression(member)
                if let Some(&(name, _)) = self.shortcuts.get(&member.span) =>
            {
                *it = Expression::new_identifier(member.span, name, &self.builder);
            }
            _ => walk_mut::walk_expression(self, it),
        }
    }
}
