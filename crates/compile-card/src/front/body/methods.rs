//! Whole bodies: methods, constructors, and the initialisers of fields.

use super::locals::Finality;
use super::{Checker, Context, definite};
use crate::front::errors::Checked;
use crate::front::symbols::Symbols;
use crate::front::syntax::ast::{self, Member, Modifiers};
use crate::tree::{
    Body, ClassId, Expression, ExpressionKind, FieldId, MethodId, MethodKind, Place, Span,
    Statement, Type,
};

/// The value of a field, if it is a constant variable (JLS 4.12.4).
pub fn constant(symbols: &Symbols, field: FieldId, depth: usize) -> Checked<Option<i32>> {
    let (source, declared) = (symbols.field(field), &symbols.program[field]);
    let (Some(value), Type::Primitive(_), true) =
        (&source.syntax.value, declared.ty, declared.is_final)
    else {
        return Ok(None);
    };
    let constant = source.constant.get(|| {
        let mut checker = Checker::new(symbols, declared.class, declared.is_static);
        checker.depth = depth;
        checker.initialiser = Some(declared.span.bytes.start);
        checker.blank_finals = checker.find_blank_finals();
        Ok(checker.converted(value, source.ty)?.as_constant())
    });
    // One that depends on itself is not constant.
    constant.copied().unwrap_or(Ok(None))
}

pub fn body(symbols: &Symbols, id: MethodId) -> Option<Body> {
    let (method, source) = (&symbols.program[id], symbols.method(id));
    let mut checker = Checker::new(symbols, method.class, method.kind == MethodKind::Static);
    checker.result = source.result;
    let parameters = source.syntax.iter().flat_map(|syntax| &syntax.parameters);
    for (parameter, &ty) in parameters.zip(&source.parameters) {
        checker.declare(&parameter.name, ty, Finality::of_assigned(parameter.modifiers));
    }
    let written = match source.syntax {
        Some(syntax) => Some(syntax.body.as_ref()?),
        None => None,
    };
    let mut statements = Vec::new();
    if method.kind == MethodKind::Constructor {
        let call = written.and_then(|body| body.constructor_call.as_ref());
        checker.prologue(call, &method.span, &mut statements);
    }
    if let Some(body) = written {
        checker.statements(&body.statements, &mut statements);
        if checker.is_reachable
            && !checker.is_flow_unknown
            && source.result.is_ok_and(|result| result != Type::Void)
        {
            symbols
                .errors
                .report(&body.end, format!("`{}` can end without returning a value", method.name));
        }
    }
    if !source.is_faulty {
        checker.refuse_undeclared(&method.throws);
    }
    Some(checker.finish(statements, method.parameters.len(), written.map(|body| &body.end)))
}

pub fn static_initialiser(symbols: &Symbols, class: ClassId) -> Option<Body> {
    let mut checker = Checker::new(symbols, class, true);
    let mut statements = Vec::new();
    checker.initialisers(&mut statements);
    checker.refuse_undeclared(&[]);
    Some(checker.finish(statements, 0, None)).filter(|body| !body.statements.is_empty())
}

pub fn refuse_constructor_cycles(symbols: &Symbols, class: ClassId) {
    let program = &symbols.program;
    let delegate =
        |&constructor: &MethodId| match program[constructor].body.as_ref()?.statements.first()? {
            Statement::Expression(Expression {
                kind: ExpressionKind::Call { method, .. }, ..
            }) => Some(*method).filter(|method| symbols.constructors(class).contains(method)),
            _ => None,
        };
    let constructors = symbols.constructors(class);
    let is_in_cycle = |&&first: &&MethodId| {
        std::iter::successors(delegate(&first), delegate)
            .take(constructors.len())
            .any(|next| next == first)
    };
    if let Some(&constructor) = constructors.iter().find(is_in_cycle) {
        let message = format!("the constructor `{}` calls itself", symbols.signature(constructor));
        symbols.errors.report(&program[constructor].span, message);
    }
}

impl<'a> Checker<'a> {
    /// What a constructor does before its own statements.
    fn prologue(
        &mut self,
        call: Option<&'a ast::ConstructorCall>,
        name: &Span,
        out: &mut Vec<Statement>,
    ) {
        let is_super = call.is_none_or(|call| call.is_super);
        if let Some(class) =
            if is_super { self.program[self.class].superclass } else { Some(self.class) }
        {
            let (arguments, span) =
                call.map_or((&[][..], name), |call| (&call.arguments, &call.span));
            self.context = Context::Unconstructed;
            let call = self.constructor_call(class, arguments, span);
            out.extend(self.keep(call).map(Statement::Expression));
            self.context = Context::Instance;
        }
        if is_super {
            self.initialisers(out);
        }
    }

    /// Those of the class or of an instance, as the context has it.
    fn initialisers(&mut self, out: &mut Vec<Statement>) {
        let parameters = std::mem::take(&mut self.visible);
        let wants_static = self.context == Context::Static;
        self.blank_finals = self.find_blank_finals();
        let mut fields = self.program[self.class].fields.iter().copied().peekable();
        for member in &self.symbols.class(self.class).syntax.members {
            match member {
                Member::Field(variable) => {
                    // One that repeats a name was never declared.
                    let field =
                        fields.next_if(|&field| self.program[field].span == variable.name.span);
                    if let (Some(field), Some(value)) = (field, &variable.value)
                        && variable.modifiers.contains(Modifiers::STATIC) == wants_static
                        && self.program[field].constant.is_none()
                    {
                        let statement = self.initialise_field(field, value);
                        out.extend(self.keep(statement));
                    }
                }
                Member::Initialiser { is_static, block } if *is_static == wants_static => {
                    self.initialiser = Some(block.span.bytes.start);
                    self.statement(block, out);
                    if !std::mem::replace(&mut self.is_reachable, true) {
                        self.errors
                            .report(&block.span, "an initialiser must be able to reach its end");
                    }
                }
                _ => {}
            }
        }
        self.initialiser = None;
        self.visible = parameters;
    }

    fn find_blank_finals(&self) -> Vec<FieldId> {
        let is_blank = |&field: &FieldId| {
            self.program[field].is_final
                && !self.program[self.class].is_interface
                && self.program[field].is_static == (self.context == Context::Static)
                && self.symbols.field(field).syntax.value.is_none()
        };
        self.program[self.class].fields.iter().copied().filter(is_blank).collect()
    }

    fn initialise_field(
        &mut self,
        field: FieldId,
        value: &'a ast::Expression,
    ) -> Checked<Statement> {
        let declared = &self.program[field];
        self.initialiser = Some(declared.span.bytes.start);
        let value = self.converted(value, self.symbols.field(field).ty)?;
        let place = match declared.is_static {
            true => Place::Static(field),
            false => Place::Field(self.this(&declared.span).into(), field),
        };
        Ok(Statement::assign(place, declared.ty, value, &declared.span))
    }

    fn finish(self, statements: Vec<Statement>, parameters: usize, end: Option<&Span>) -> Body {
        if !self.has_gaps {
            definite::check(&self, &statements, parameters, end);
        }
        Body {
            locals: self.locals.iter().map(|local| local.ty.unwrap_or(Type::Void)).collect(),
            statements,
        }
    }
}
