//! The names that a CommonJS module is seen to export, by the patterns that Node looks for.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};

use super::survey::{literal_text, required};

#[derive(Default)]
pub struct Exports<'a> {
    pub names: Vec<&'a str>,
    /// The specifiers of the modules whose exports it passes on.
    pub forwarded: Vec<&'a str>,
}

pub fn exports<'a>(program: &Program<'a>) -> Exports<'a> {
    let mut exports = Exports::default();
    exports.visit_program(program);
    exports
}

fn is_exports(expression: &Expression) -> bool {
    expression.is_specific_id("exports")
        || expression.is_specific_member_access("module", "exports")
}

impl<'a> Exports<'a> {
    /// Takes in a value whose properties become exports.
    fn add_all(&mut self, value: &Expression<'a>) {
        match value {
            Expression::CallExpression(call) => self.forwarded.extend(required(call)),
            Expression::ObjectExpression(object) => {
                for property in &object.properties {
                    match property {
                        ObjectPropertyKind::SpreadProperty(it) => self.add_all(&it.argument),
                        ObjectPropertyKind::ObjectProperty(it) => {
                            self.names.extend(match &it.key {
                                PropertyKey::StaticIdentifier(key) => Some(key.name.as_str()),
                                key => key.as_expression().and_then(literal_text),
                            })
                        }
                    }
                }
            }
            _ => {}
        }
    }
}

impl<'a> Visit<'a> for Exports<'a> {
    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        match it.left.as_member_expression() {
            Some(target) if target.is_specific_member_access("module", "exports") => {
                self.add_all(&it.right);
            }
            Some(target) if is_exports(target.object()) => {
                self.names.extend(target.static_property_name());
            }
            _ => {}
        }
        walk::walk_assignment_expression(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let argument = |position: usize| it.arguments.get(position)?.as_expression();
        match (it.callee_name(), argument(0), argument(1)) {
            (Some("defineProperty"), Some(target), Some(key)) if is_exports(target) => {
                self.names.extend(literal_text(key));
            }
            // What TypeScript makes of `export *`.
            (Some("__exportStar" | "__export"), Some(source), _) => self.add_all(source),
            _ => {}
        }
        walk::walk_call_expression(self, it);
    }
}
