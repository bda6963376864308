//! Finds the calls of `mote:process`'s `spawn`, whose first argument names a file to bundle.

use mote_isa::js::BuiltinModule;
use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{Scoping, SymbolId};
use oxc::span::{GetSpan, Span};

use super::exports::Target;
use super::survey::{is_free, literal_text, required};
use super::{FileId, Files};
use crate::Map;

const SPAWN: &str = "spawn";

#[derive(Clone, Copy)]
enum Origin<'a> {
    /// By its local name.
    Import(&'a str),
    /// What `require` or `await import()` gives for this specifier.
    Module(&'a str),
}

/// Something of another module's, and the properties that are read from it in turn.
#[derive(Clone)]
struct Route<'a> {
    origin: Origin<'a>,
    path: Vec<&'a str>,
}

/// A call of another module's function. Only linking can tell which function that is.
#[derive(Clone)]
pub struct ForeignCall<'a> {
    callee: Route<'a>,
    pub span: Span,
    /// The first argument, if it is a literal.
    pub path: Option<&'a str>,
    pub path_span: Span,
}

pub fn foreign_calls<'a>(program: &Program<'a>, scoping: &Scoping) -> Vec<ForeignCall<'a>> {
    let mut router = Router { scoping, aliases: Map::default() };
    router.visit_program(program);
    let mut finder = CallFinder { router, calls: Vec::new() };
    finder.visit_program(program);
    finder.calls
}

impl<'a> Files<'a> {
    pub fn is_spawn(&self, caller: FileId, call: &ForeignCall<'a>) -> bool {
        let start = match call.callee.origin {
            Origin::Import(name) => self.search().local(caller, name).target(),
            Origin::Module(specifier) => {
                let mut links = self.all[caller].links.iter();
                let link = links.find(|link| link.specifier == specifier);
                link.and_then(|link| link.target.as_ref().ok().copied()).map(Target::Namespace)
            }
        };
        let callee = call.callee.path.iter().fold(start, |target, name| match target {
            Some(Target::Namespace(file)) => self.search().resolve(file, name).target(),
            _ => None,
        });
        matches!(callee, Some(Target::Local(file, SPAWN))
            if self.all[file].format.builtin() == Some(&BuiltinModule::PROCESS))
    }
}

/// Notes the variables that only ever hold something of another module's.
struct Router<'s, 'a> {
    scoping: &'s Scoping,
    aliases: Map<SymbolId, Route<'a>>,
}

impl<'a> Router<'_, 'a> {
    fn route(&self, expression: &Expression<'a>) -> Option<Route<'a>> {
        let (mut expression, mut path) = (expression.without_parentheses(), Vec::new());
        while let Some(member) = expression.as_member_expression() {
            path.push(member.static_property_name()?);
            expression = member.object().without_parentheses();
        }
        let from = |origin| Route { origin, path: Vec::new() };
        let mut route = match expression {
            Expression::Identifier(name) => {
                let symbol = self.scoping.get_reference(name.reference_id.get()?).symbol_id()?;
                match self.scoping.symbol_flags(symbol).is_import() {
                    true => from(Origin::Import(name.name.as_str())),
                    false => self.aliases.get(&symbol)?.clone(),
                }
            }
            Expression::CallExpression(call) => {
                let callee = call.callee.get_identifier_reference()?;
                from(Origin::Module(required(call).filter(|_| is_free(callee, self.scoping))?))
            }
            Expression::AwaitExpression(it) => match it.argument.without_parentheses() {
                Expression::ImportExpression(it) => from(Origin::Module(literal_text(&it.source)?)),
                _ => return None,
            },
            // `tsc` writes `(0, module.name)()`.
            Expression::SequenceExpression(it) => self.route(it.expressions.last()?)?,
            _ => return None,
        };
        route.path.extend(path.into_iter().rev());
        Some(route)
    }

    fn alias(&mut self, pattern: &BindingPattern<'a>, route: Route<'a>) {
        match pattern {
            BindingPattern::BindingIdentifier(name) => {
                let symbol = name.symbol_id();
                if !self.scoping.symbol_is_mutated(symbol)
                    && self.scoping.symbol_redeclarations(symbol).is_empty()
                {
                    self.aliases.insert(symbol, route);
                }
            }
            BindingPattern::ObjectPattern(object) => {
                for property in &object.properties {
                    if let PropertyKey::StaticIdentifier(key) = &property.key {
                        let mut route = route.clone();
                        route.path.push(key.name.as_str());
                        self.alias(&property.value, route);
                    }
                }
            }
            _ => {}
        }
    }
}

impl<'a> Visit<'a> for Router<'_, 'a> {
    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        if let Some(route) = it.init.as_ref().and_then(|init| self.route(init)) {
            self.alias(&it.id, route);
        }
        walk::walk_variable_declarator(self, it);
    }
}

struct CallFinder<'s, 'a> {
    router: Router<'s, 'a>,
    calls: Vec<ForeignCall<'a>>,
}

impl<'a> Visit<'a> for CallFinder<'_, 'a> {
    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        if let Some(callee) = self.router.route(&it.callee) {
            let first = it.arguments.first();
            let path = first.and_then(Argument::as_expression).and_then(literal_text);
            let path_span = first.map_or(it.span, GetSpan::span);
            self.calls.push(ForeignCall { callee, span: it.span, path, path_span });
        }
        walk::walk_call_expression(self, it);
    }
}
