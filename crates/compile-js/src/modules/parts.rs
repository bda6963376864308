//! What each top-level statement of a module declares and uses, and whether it does anything else.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::Scoping;
use oxc::span::{GetSpan, Span};

use super::receivers::Receiver;
use super::record::{declared_names, default_binding};
use super::survey::is_free;

/// Globals that every runtime has, and whose own properties can be read without effect.
const STANDARD_GLOBALS: [&str; 18] = [
    "Array",
    "Boolean",
    "Date",
    "Error",
    "Infinity",
    "JSON",
    "Map",
    "Math",
    "NaN",
    "Number",
    "Object",
    "Promise",
    "RangeError",
    "Set",
    "String",
    "Symbol",
    "TypeError",
    "undefined",
];

#[derive(Default)]
pub struct Part<'a> {
    pub declares: Vec<&'a str>,
    pub uses: Vec<Use<'a>>,
    /// Whether running it matters only to what it declares.
    pub is_pure: bool,
    pub receiver: Receiver,
    pub calls_eval: bool,
}

/// A top-level name, and the properties that are read from it in turn, as in `name.a.b`.
pub struct Use<'a> {
    pub name: &'a str,
    /// Each with the span of the expression that ends with it.
    pub path: Vec<(&'a str, Span)>,
    pub is_called: bool,
}

pub fn of<'a>(program: &Program<'a>, scoping: &Scoping) -> Vec<Part<'a>> {
    let part = |statement: &Statement<'a>| {
        let mut reader = Reader { scoping, start: statement.span().start, part: Part::default() };
        reader.visit_statement(statement);
        let declares_mutable = |name: &&str| {
            scoping.get_root_binding((*name).into()).is_some_and(|it| scoping.symbol_is_mutated(it))
        };
        reader.part.is_pure = reader.is_pure_statement(statement);
        reader.part.declares = match statement {
            Statement::ExportDeclaration(it) => declared_names(&it.declaration),
            Statement::ExportDefaultDeclaration(it) => {
                vec![default_binding(&it.declaration)]
            }
            _ => statement.as_declaration().map(declared_names).unwrap_or_default(),
        };
        if !reader.part.declares.iter().any(declares_mutable) {
            reader.part.receiver = Receiver::of_function(statement).unwrap_or(reader.part.receiver);
        }
        reader.part
    };
    program.body.iter().map(part).collect()
}

struct Reader<'s, 'a> {
    scoping: &'s Scoping,
    start: u32,
    part: Part<'a>,
}

impl<'a> Reader<'_, 'a> {
    fn note(
        &mut self,
        name: &IdentifierReference<'a>,
        path: Vec<(&'a str, Span)>,
        is_called: bool,
    ) {
        match self.scoping.get_reference(name.reference_id()).symbol_id() {
            None => self.part.calls_eval |= name.name == "eval",
            Some(symbol)
                if self.scoping.symbol_scope_id(symbol) == self.scoping.root_scope_id() =>
            {
                self.part.uses.push(Use { name: name.name.as_str(), path, is_called });
            }
            Some(_) => {}
        }
    }

    fn read(&mut self, mut expression: &Expression<'a>, is_called: bool) {
        let mut path = Vec::new();
        while let Expression::StaticMemberExpression(it) = expression {
            path.push((it.property.name.as_str(), it.span));
            expression = &it.object;
        }
        path.reverse();
        match expression {
            Expression::Identifier(name) => self.note(name, path, is_called),
            _ => walk::walk_expression(self, expression),
        }
    }

    fn is_pure_statement(&self, statement: &Statement) -> bool {
        let declaration = match statement {
            Statement::ExportDeclaration(it) => &it.declaration,
            Statement::ExportDefaultDeclaration(it) => {
                return match &it.declaration {
                    ExportDefaultDeclarationKind::ClassDeclaration(it) => self.is_pure_class(it),
                    other => other.as_expression().is_none_or(|it| self.is_pure(it)),
                };
            }
            _ if statement.is_declaration() => statement.to_declaration(),
            _ => return statement.is_module_declaration(),
        };
        match declaration {
            Declaration::VariableDeclaration(it) => it.declarations.iter().all(|it| {
                it.id.is_binding_identifier() && it.init.as_ref().is_none_or(|it| self.is_pure(it))
            }),
            Declaration::ClassDeclaration(it) => self.is_pure_class(it),
            other => matches!(other, Declaration::FunctionDeclaration(_)),
        }
    }

    fn is_pure_class(&self, class: &Class) -> bool {
        class.heritage_expression().is_none_or(|it| self.is_pure(it))
            && class.body.body.iter().all(|element| match element {
                ClassElement::MethodDefinition(it) => self.is_pure_key(&it.key),
                ClassElement::PropertyDefinition(it) => {
                    let value = it.value.as_ref().filter(|_| it.r#static);
                    self.is_pure_key(&it.key) && value.is_none_or(|it| self.is_pure(it))
                }
                _ => false,
            })
    }

    fn is_pure_key(&self, key: &PropertyKey) -> bool {
        key.as_expression().is_none_or(|it| is_primitive(it) || self.is_standard_member(it))
    }

    fn is_global(&self, expression: &Expression, names: &[&str]) -> bool {
        matches!(expression, Expression::Identifier(it)
            if names.contains(&it.name.as_str()) && is_free(it, self.scoping))
    }

    fn is_standard_member(&self, expression: &Expression) -> bool {
        matches!(expression, Expression::StaticMemberExpression(it)
            if self.is_global(&it.object, &STANDARD_GLOBALS))
    }

    /// Whether it names a function that is marked `@__NO_SIDE_EFFECTS__`.
    fn has_no_side_effects(&self, callee: &Expression) -> bool {
        let Expression::Identifier(name) = callee else { return false };
        let symbol = self.scoping.get_reference(name.reference_id()).symbol_id();
        symbol.is_some_and(|symbol| self.scoping.no_side_effects().contains(&symbol))
    }

    fn are_pure(&self, arguments: &[Argument]) -> bool {
        arguments.iter().all(|it| it.as_expression().is_some_and(|it| self.is_pure(it)))
    }

    fn is_pure(&self, expression: &Expression) -> bool {
        match expression.without_parentheses() {
            Expression::FunctionExpression(_)
            | Expression::ArrowFunctionExpression(_)
            | Expression::RegExpLiteral(_) => true,
            Expression::ClassExpression(it) => self.is_pure_class(it),
            Expression::Identifier(it) => {
                let symbol = self.scoping.get_reference(it.reference_id()).symbol_id();
                symbol.map_or(STANDARD_GLOBALS.contains(&it.name.as_str()), |symbol| {
                    self.scoping.symbol_span(symbol).start < self.start
                        || self.scoping.symbol_flags(symbol).is_function()
                })
            }
            Expression::ArrayExpression(it) => it.elements.iter().all(|it| {
                it.as_expression().map_or(it.is_elision(), |element| self.is_pure(element))
            }),
            Expression::ObjectExpression(it) => it.properties.iter().all(|property| {
                matches!(property, ObjectPropertyKind::ObjectProperty(it)
                    if self.is_pure_key(&it.key) && self.is_pure(&it.value))
            }),
            Expression::LogicalExpression(it) => self.is_pure(&it.left) && self.is_pure(&it.right),
            Expression::ConditionalExpression(it) => {
                [&it.test, &it.consequent, &it.alternate].into_iter().all(|it| self.is_pure(it))
            }
            Expression::CallExpression(it) if it.pure || self.has_no_side_effects(&it.callee) => {
                self.are_pure(&it.arguments)
            }
            Expression::NewExpression(it) if it.pure => self.are_pure(&it.arguments),
            Expression::CallExpression(it) => {
                self.is_global(&it.callee, &["Symbol"])
                    && it.arguments.iter().all(|it| it.as_expression().is_some_and(is_primitive))
            }
            Expression::NewExpression(it) => {
                self.is_global(&it.callee, &["Map", "Set", "WeakMap", "WeakSet"])
                    && it.arguments.is_empty()
            }
            other => is_primitive(other) || self.is_standard_member(other),
        }
    }
}

/// Whether it is made of literals that no operator can fail on.
fn is_primitive(expression: &Expression) -> bool {
    match expression.without_parentheses() {
        Expression::UnaryExpression(it) => is_primitive(&it.argument),
        Expression::BinaryExpression(it) => {
            !it.operator.is_relational() && is_primitive(&it.right) && is_primitive(&it.left)
        }
        Expression::TemplateLiteral(it) => it.expressions.iter().all(is_primitive),
        Expression::BigIntLiteral(_) | Expression::RegExpLiteral(_) => false,
        other => other.is_literal(),
    }
}

impl<'a> Visit<'a> for Reader<'_, 'a> {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        self.read(it, false);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.note(it, Vec::new(), false);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.read(it.callee.without_parentheses(), true);
        self.visit_arguments(&it.arguments);
    }

    fn visit_tagged_template_expression(&mut self, it: &TaggedTemplateExpression<'a>) {
        self.read(it.tag.without_parentheses(), true);
        self.visit_template_literal(&it.quasi);
    }

    /// `delete namespace.name` uses the namespace itself.
    fn visit_unary_expression(&mut self, it: &UnaryExpression<'a>) {
        match it.argument.without_parentheses().as_member_expression() {
            Some(member) if it.operator.is_delete() => self.visit_member_expression(member),
            _ => self.visit_expression(&it.argument),
        }
    }

    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.part.receiver = Receiver::Used;
    }

    fn visit_export_specifier(&mut self, _: &ExportSpecifier<'a>) {}
}
