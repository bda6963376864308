//! Finds the uses of `RegExp.$1` and the like, which a program has only if it spells them out.

use oxc::ast::ast::*;

use super::collect::Collector;

#[rustfmt::skip]
const PROPERTIES: [&str; 19] = [
    "$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9", "$_", "$&", "$+", "$`", "$'",
    "input", "lastMatch", "lastParen", "leftContext", "rightContext",
];

/// Whether it is made as `"$" + n` is.
fn starts_with_dollar(key: &Expression) -> bool {
    match key.without_parentheses() {
        Expression::BinaryExpression(it) => it.left.is_specific_string_literal("$"),
        Expression::TemplateLiteral(it) => it.quasis[0].value.raw == "$",
        _ => false,
    }
}

fn is_regexp(object: &Expression) -> bool {
    let object = object.without_parentheses();
    let property = object.as_member_expression().and_then(|it| it.static_property_name());
    object.is_specific_id("RegExp") || property == Some("RegExp")
}

impl Collector<'_, '_> {
    pub(super) fn note_last_match(&mut self, member: &MemberExpression) {
        if !is_regexp(member.object()) {
            return;
        }
        match (member.static_property_name(), member) {
            (Some(name), _) => self.want_match_properties(|it| it == name),
            (_, MemberExpression::ComputedMemberExpression(it))
                if starts_with_dollar(&it.expression) =>
            {
                self.want_match_properties(|it| it.starts_with('$'));
            }
            _ => {}
        }
    }

    pub(super) fn note_destructured_match(&mut self, declarator: &VariableDeclarator) {
        let BindingPattern::ObjectPattern(pattern) = &declarator.id else { return };
        if declarator.init.as_ref().is_some_and(is_regexp) {
            self.want_match_properties(|name| {
                pattern.properties.iter().any(|it| it.key.is_specific_static_name(name))
            });
        }
    }

    fn want_match_properties(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let top = self.scopes.top(self.file);
        let wanted = PROPERTIES.into_iter().filter(|name| is_wanted(name));
        self.scopes.scopes[top].match_properties.extend(wanted);
    }
}
