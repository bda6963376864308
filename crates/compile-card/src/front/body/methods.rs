//! Whole bodies: methods, constructors, and the initialisers of fields.

use super::locals::Finality;
use super::{Checker, Context, definite};
use crate::front::errors::Checked;
use crate::front::symbols::Symbols;
use crate::front::syntax::ast::{self, Member, Modifiers};
use crate::tree::{
    Body, ClassId, Expression, ExpressionKind, FieldId, Method, MethodId, MethodKind, Place, Span,
    Statement, Type,
};

/// The value of a field, if it is a constant variable (JLS 4.12.4).
pub fn constant(symbols: &Symbols, field: FieldId, depth: usize) -> Checked<Option<i32>> {
    let (source, declared) = (symbols.field(field), &symbols.program[field]);
    let (Some(value), Type::Primitive(_), true) = (source.value, declared.ty, declared.is_final)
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
    let mut statements = Vec::new();
    let forwarded = checker.parameters(id, &mut statements);
    let parameters = checker.locals.len();
    let written = match source.syntax {
        Some(syntax) => Some(syntax.body.as_ref()?),
        None => None,
    };
    if method.kind == MethodKind::Constructor {
        let call = written.and_then(|body| body.constructor_call.as_ref());
        checker.prologue(call, forwarded, &method.span, &mut statements);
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
    if method.kind == MethodKind::Constructor && symbols.is_anonymous(method.class) {
        checker.leave_thrown_to_creator();
    } else if !source.is_faulty {
        checker.refuse_undeclared(&method.throws);
    }
    Some(checker.finish(statements, parameters, written.map(|body| &body.end)))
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
    let delegate = |&constructor: &MethodId| {
        let mut statements = program[constructor].body.as_ref()?.statements.iter();
        let first_call = statements.find_map(|statement| match statement {
            Statement::Expression(Expression {
                kind: ExpressionKind::Call { method, .. }, ..
            }) => Some(*method),
            _ => None,
        });
        first_call.filter(|method| symbols.constructors(class).contains(method))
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
    /// Declares a method's parameters, and stores the hidden ones of a constructor. Gives those that an
    /// anonymous class passes on.
    fn parameters(&mut self, method: MethodId, out: &mut Vec<Statement>) -> Vec<Expression> {
        let (class, source) = (self.symbols.class(self.class), self.symbols.method(method));
        let Method { kind, span, .. } = &self.program[method];
        let is_constructor = *kind == MethodKind::Constructor;
        if is_constructor {
            out.extend(class.outer_field.map(|field| self.hidden_parameter(field, span)));
        }
        let written = source.syntax.iter().flat_map(|syntax| &syntax.parameters);
        for (parameter, &ty) in written.zip(&source.parameters) {
            self.declare(&parameter.name, ty, Finality::of_assigned(parameter.modifiers));
        }
        if !is_constructor {
            return Vec::new();
        }
        let forwarded = self.symbols.forwarded_parameters(self.class).into_iter();
        let forwarded =
            forwarded.map(|ty| Expression::local(self.temporary(Ok(ty), span), ty, span)).collect();
        out.extend(class.captured_fields.iter().map(|&field| self.hidden_parameter(field, span)));
        forwarded
    }

    fn hidden_parameter(&mut self, field: FieldId, span: &Span) -> Statement {
        let ty = self.program[field].ty;
        let value = Expression::local(self.temporary(Ok(ty), span), ty, span);
        Statement::assign(Place::Field(self.this(span).into(), field), ty, value, span)
    }

    /// What a constructor does before its own statements.
    fn prologue(
        &mut self,
        call: Option<&'a ast::ConstructorCall>,
        forwarded: Vec<Expression>,
        name: &Span,
        out: &mut Vec<Statement>,
    ) {
        let is_super = call.is_none_or(|call| call.is_super);
        if let Some(class) =
            if is_super { self.program[self.class].superclass } else { Some(self.class) }
        {
            self.context = Context::Unconstructed;
            let call =
                match self.symbols.surroundings(self.class).and_then(|it| it.super_constructor) {
                    Some(constructor) => self.chain((constructor, forwarded), None, name),
                    None => self.constructor_call(class, call, name),
                };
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
                && self.symbols.field(field).value.is_none()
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
