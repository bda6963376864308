//! Whether a function that is called as `namespace.name()` could tell that it was.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::syntax::scope::ScopeFlags;

/// What a statement's declarations do with the `this` of a call.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Receiver {
    Ignored,
    /// The value comes from elsewhere, and nothing in the statement says `this`.
    #[default]
    Unmentioned,
    Used,
}

impl Receiver {
    /// None unless the statement declares one function.
    pub fn of_function(statement: &Statement) -> Option<Self> {
        let of_value = |value: &Expression| match value.without_parentheses() {
            Expression::FunctionExpression(it) => Some(Self::of(it)),
            Expression::ArrowFunctionExpression(_) => Some(Receiver::Ignored),
            _ => None,
        };
        let declaration = match statement {
            Statement::ExportDeclaration(it) => &it.declaration,
            Statement::ExportDefaultDeclaration(it) => match &it.declaration {
                ExportDefaultDeclarationKind::FunctionDeclaration(it) => return Some(Self::of(it)),
                other => return of_value(other.as_expression()?),
            },
            _ => statement.as_declaration()?,
        };
        match declaration {
            Declaration::FunctionDeclaration(it) => Some(Self::of(it)),
            Declaration::VariableDeclaration(it) if let [only] = &it.declarations[..] => {
                of_value(only.init.as_ref()?)
            }
            _ => None,
        }
    }

    fn of(function: &Function) -> Self {
        let mut receiver = Receiver::Ignored;
        walk::walk_function(&mut receiver, function, ScopeFlags::Function);
        receiver
    }
}

impl<'a> Visit<'a> for Receiver {
    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_this_expression(&mut self, _: &ThisExpression) {
        *self = Receiver::Used;
    }
}
