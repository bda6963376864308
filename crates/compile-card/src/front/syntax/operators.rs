//! Runs of prefix, postfix and binary operators.
//!
//! The grammar groups some of these wrongly: it may read `(a) - b` as a cast, and `-a++` as `(-a)++`. So a
//! run is laid out flat again, and grouped by Java's precedence.

use std::iter::Peekable;
use std::vec;

use tree_sitter::Node;

use super::ast::{Binary, Expression, ExpressionKind, Name, Unary};
use super::{Reader, child, field, fields, tokens};
use crate::front::errors::Checked;
use crate::front::unsupported::Feature;
use crate::tree::{Comparison, Operator, Span};

#[derive(Clone, Copy)]
enum Item<'t> {
    Operand(Node<'t>),
    Symbol(Node<'t>),
    /// The parentheses of this cast, and what they hold.
    Cast(Node<'t>),
    /// The keyword of this test, and its type.
    InstanceOf(Node<'t>),
}

type Run<'t> = Peekable<vec::IntoIter<Item<'t>>>;

const RELATIONAL: u8 = 7;

pub(super) fn is_operation(node: Node) -> bool {
    let kind = node.kind().strip_suffix("_expression");
    matches!(kind, Some("binary" | "unary" | "update" | "cast" | "instanceof"))
}

pub(super) fn arithmetic(symbol: &str) -> Option<Operator> {
    match binary(symbol)? {
        (Binary::Arithmetic(operator), _) => Some(operator),
        _ => None,
    }
}

/// An operator, and how tightly it binds.
fn binary(symbol: &str) -> Option<(Binary, u8)> {
    use Binary::{AndAlso, Arithmetic, Compare, OrElse};
    Some(match symbol {
        "||" => (OrElse, 1),
        "&&" => (AndAlso, 2),
        "|" => (Arithmetic(Operator::Or), 3),
        "^" => (Arithmetic(Operator::Xor), 4),
        "&" => (Arithmetic(Operator::And), 5),
        "==" => (Compare(Comparison::Equal), 6),
        "!=" => (Compare(Comparison::NotEqual), 6),
        "<" => (Compare(Comparison::Less), RELATIONAL),
        "<=" => (Compare(Comparison::LessOrEqual), RELATIONAL),
        ">" => (Compare(Comparison::Greater), RELATIONAL),
        ">=" => (Compare(Comparison::GreaterOrEqual), RELATIONAL),
        "<<" => (Arithmetic(Operator::ShiftLeft), 8),
        ">>" => (Arithmetic(Operator::ShiftRight), 8),
        ">>>" => (Arithmetic(Operator::ShiftRightUnsigned), 8),
        "+" => (Arithmetic(Operator::Add), 9),
        "-" => (Arithmetic(Operator::Subtract), 9),
        "*" => (Arithmetic(Operator::Multiply), 10),
        "/" => (Arithmetic(Operator::Divide), 10),
        "%" => (Arithmetic(Operator::Remainder), 10),
        _ => return None,
    })
}

fn step(item: &Item) -> Option<Operator> {
    match item {
        Item::Symbol(symbol) if symbol.kind() == "++" => Some(Operator::Add),
        Item::Symbol(symbol) if symbol.kind() == "--" => Some(Operator::Subtract),
        _ => None,
    }
}

fn flatten(node: Node) -> Vec<Item> {
    let mut items = Vec::new();
    let mut pending = vec![Item::Operand(node)];
    while let Some(item) = pending.pop() {
        match item {
            Item::Operand(node) if node.kind() == "cast_expression" => {
                pending.extend([Item::Operand(field(node, "value")), Item::Cast(node)]);
            }
            Item::Operand(node) if node.kind() == "instanceof_expression" => {
                pending.extend([Item::InstanceOf(node), Item::Operand(field(node, "left"))]);
            }
            Item::Operand(node) if is_operation(node) => {
                pending.extend(tokens(node).into_iter().rev().map(|token| {
                    if token.is_named() { Item::Operand(token) } else { Item::Symbol(token) }
                }));
            }
            _ => items.push(item),
        }
    }
    items
}

fn spanning(first: &Span, last: &Span, kind: Checked<ExpressionKind>) -> Expression {
    Expression { kind, span: first.through(last) }
}

impl Reader<'_> {
    pub(super) fn operations(&mut self, node: Node) -> Checked<ExpressionKind> {
        let items = flatten(node);
        let levels = items.iter().filter(|item| !matches!(item, Item::Operand(_))).count();
        self.nested(node, levels, |reader| {
            let mut run = items.into_iter().peekable();
            let expression = reader.binding_above(0, &mut run, node)?;
            match run.next() {
                None => expression.kind,
                Some(_) => Err(reader.error(node, "malformed expression")),
            }
        })
    }

    /// Takes operands for as long as the operators between them bind more tightly than the floor.
    fn binding_above(&mut self, floor: u8, run: &mut Run, whole: Node) -> Checked<Expression> {
        let mut left = self.prefixed(run, whole)?;
        loop {
            let start = left.span.clone();
            left = match run.peek() {
                Some(&Item::InstanceOf(test)) if RELATIONAL > floor => {
                    run.next();
                    spanning(&start, &self.span(test), self.instance_test(left, test))
                }
                Some(Item::Symbol(symbol)) => match binary(symbol.kind()) {
                    Some((operator, binding)) if binding > floor => {
                        run.next();
                        let right = self.binding_above(binding, run, whole)?;
                        let end = right.span.clone();
                        let kind = ExpressionKind::Binary(operator, left.into(), right.into());
                        spanning(&start, &end, Ok(kind))
                    }
                    _ => return Ok(left),
                },
                _ => return Ok(left),
            };
        }
    }

    fn instance_test(&mut self, value: Expression, test: Node) -> Checked<ExpressionKind> {
        match test.child_by_field_name("right") {
            Some(ty)
                if test.child_by_field_name("name").is_none() && child(test, "final").is_none() =>
            {
                Ok(ExpressionKind::InstanceOf(value.into(), self.ty(ty).into()))
            }
            _ => Err(self.unsupported_declaration(test, Feature::Pattern)),
        }
    }

    fn prefixed(&mut self, run: &mut Run, whole: Node) -> Checked<Expression> {
        let operand = match run.next() {
            Some(Item::Operand(node)) => *self.operand_without_assignment(node),
            Some(Item::Symbol(symbol)) => return self.unary(symbol, run, whole),
            Some(Item::Cast(cast)) => match self.mistaken_cast(cast, run) {
                Some(variable) => variable,
                None => return self.cast(cast, run, whole),
            },
            _ => return Err(self.error(whole, "malformed expression")),
        };
        Ok(self.postfixed(operand, run))
    }

    fn postfixed(&self, mut operand: Expression, run: &mut Run) -> Expression {
        while let Some(item @ &Item::Symbol(symbol)) = run.peek()
            && let Some(operator) = step(item)
        {
            run.next();
            let start = operand.span.clone();
            let kind = ExpressionKind::Step { variable: operand.into(), operator, gives_old: true };
            operand = spanning(&start, &self.span(symbol), Ok(kind));
        }
        operand
    }

    fn unary(&mut self, symbol: Node, run: &mut Run, whole: Node) -> Checked<Expression> {
        let operand = match run.peek() {
            Some(&Item::Operand(number))
                if symbol.kind() == "-" && number.kind() == "decimal_integer_literal" =>
            {
                run.next();
                let kind = self.integer(number, true).map(ExpressionKind::Integer);
                Expression { kind, span: self.span(number) }
            }
            _ => self.prefixed(run, whole)?,
        };
        let (end, operand) = (operand.span.clone(), Box::new(operand));
        let kind = match (step(&Item::Symbol(symbol)), symbol.kind()) {
            (Some(operator), _) => {
                ExpressionKind::Step { variable: operand, operator, gives_old: false }
            }
            (_, "+") => ExpressionKind::Unary(Unary::Plus, operand),
            (_, "-") => ExpressionKind::Unary(Unary::Minus, operand),
            (_, "~") => ExpressionKind::Unary(Unary::Complement, operand),
            (_, "!") => ExpressionKind::Unary(Unary::Not, operand),
            _ => return Err(self.error(symbol, "expected an expression")),
        };
        Ok(spanning(&self.span(symbol), &end, Ok(kind)))
    }

    fn cast(&mut self, cast: Node, run: &mut Run, whole: Node) -> Checked<Expression> {
        let operand = Box::new(self.prefixed(run, whole)?);
        let end = operand.span.clone();
        let kind = match fields(cast, "type")[..] {
            [ty] if self.text(ty) == "char" => Ok(ExpressionKind::CastToChar(operand)),
            [ty] => Ok(ExpressionKind::Cast(self.ty(ty).into(), operand)),
            _ => Err(self.unsupported(cast, Feature::Intersection)),
        };
        Ok(spanning(&self.span(cast), &end, kind))
    }

    /// A name in parentheses before `+` or `-` is a variable, and not a class (JLS 15.16).
    fn mistaken_cast(&mut self, cast: Node, run: &mut Run) -> Option<Expression> {
        let ty = field(cast, "type");
        let is_signed =
            matches!(run.peek(), Some(Item::Symbol(next)) if next.kind().starts_with(['+', '-']));
        if !is_signed || !ty.kind().ends_with("type_identifier") {
            return None;
        }
        let path = self.path(ty).ok()?;
        let select = |object: Option<Expression>, name: Name| {
            let span = name.span.clone();
            Some(match object {
                None => Expression { kind: Ok(ExpressionKind::Name(name)), span },
                Some(object) => {
                    let start = object.span.clone();
                    spanning(&start, &span, Ok(ExpressionKind::Select(object.into(), name)))
                }
            })
        };
        let variable =
            self.nested(ty, path.len(), |_| Ok(path.into_iter().fold(None, select))).ok()??;
        let kind = Ok(ExpressionKind::Parenthesised(variable.into()));
        Some(spanning(&self.span(cast), &self.span(child(cast, ")")?), kind))
    }
}
