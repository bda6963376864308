//! Finds the declarations that cannot call any function of their own scope.
//!
//! Until the first statement that is not one of these, no function can meet an uninitialised binding.

use oxc::ast::ast::*;

use super::declare::as_declaration;

pub fn is_inert(statement: &Statement) -> bool {
    match as_declaration(statement) {
        Some(Declaration::FunctionDeclaration(_)) => true,
        Some(Declaration::VariableDeclaration(it)) => it.declarations.iter().all(|it| {
            it.id.is_binding_identifier() && it.init.as_ref().is_none_or(is_inert_expression)
        }),
        Some(Declaration::ClassDeclaration(it)) => is_inert_class(it),
        Some(_) => false,
        None => matches!(
            statement,
            Statement::EmptyStatement(_)
                | Statement::ImportDeclaration(_)
                | Statement::ExportAllDeclaration(_)
                | Statement::ExportFromDeclaration(_)
                | Statement::ExportNamedDeclaration(_)
        ),
    }
}

fn is_inert_class(class: &Class) -> bool {
    class.heritage_expression().is_none_or(is_inert_expression)
        && class.body.body.iter().all(|element| match element {
            ClassElement::MethodDefinition(it) => {
                !it.computed && (!it.r#static || is_inert_key(&it.key))
            }
            ClassElement::PropertyDefinition(it) => !it.computed && !it.r#static,
            _ => false,
        })
}

fn is_inert_expression(expression: &Expression) -> bool {
    match expression.without_parentheses() {
        Expression::Identifier(_)
        | Expression::FunctionExpression(_)
        | Expression::ArrowFunctionExpression(_) => true,
        Expression::UnaryExpression(it) => is_inert_expression(&it.argument),
        Expression::BinaryExpression(it) => {
            is_inert_expression(&it.right) && is_inert_expression(&it.left)
        }
        Expression::TemplateLiteral(it) => it.expressions.iter().all(is_inert_expression),
        Expression::ArrayExpression(it) => {
            it.elements.iter().all(|it| it.as_expression().is_some_and(is_inert_expression))
        }
        Expression::ObjectExpression(it) => it.properties.iter().all(|property| {
            matches!(property, ObjectPropertyKind::ObjectProperty(it)
                if !it.computed && is_inert_key(&it.key) && is_inert_expression(&it.value))
        }),
        other => other.is_literal(),
    }
}

/// Whether an operator would leave a method of that name alone.
fn is_inert_key(key: &PropertyKey) -> bool {
    !["valueOf", "toString", "__proto__"].iter().any(|name| key.is_specific_static_name(name))
}
