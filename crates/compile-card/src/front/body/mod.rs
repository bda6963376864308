//! Checks code, and turns it into the typed tree.
//!
//! One walk resolves names, assigns types, folds constants, and follows reachability and checked
//! exceptions. [Definite assignment](definite) is a second walk, over what the first has made.

mod arrays;
mod calls;
mod captures;
mod conversions;
mod creation;
mod definite;
mod enclosing;
mod exceptions;
mod expressions;
mod jumps;
mod locals;
mod loops;
mod methods;
mod names;
mod operators;
mod overloads;
mod statements;
mod switch;
mod value;
mod variables;

use std::collections::HashSet;
use std::ops::Range;

use self::exceptions::Thrown;
use self::jumps::{Jump, Target};
use self::locals::Local;
use super::errors::{Checked, Errors};
use super::symbols::{Scope, Symbols};
use crate::tree::{ClassId, FieldId, LocalId, Program, Type};

pub fn check_all(symbols: &mut Symbols) {
    // A class comes after the one that it is in, whose code has by then placed it.
    for class in symbols.program.class_ids() {
        if !symbols.is_placed(class) {
            continue;
        }
        symbols.declare_captured_fields(class);
        for field in symbols.program[class].fields.clone() {
            symbols.program.fields[field.0].constant =
                methods::constant(symbols, field, 0).unwrap_or(None);
        }
        if symbols.program[class].is_external {
            continue;
        }
        let methods = symbols.program[class].methods.clone();
        for &method in &methods {
            symbols.program.methods[method.0].body = methods::body(symbols, method);
        }
        methods::refuse_constructor_cycles(symbols, class);
        if let Some(body) = methods::static_initialiser(symbols, class) {
            symbols.add_static_initialiser(class, body);
        }
    }
    symbols.declare_hidden_parameters();
}

/// Whether there is a `this`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Static,
    /// In the arguments of `this(...)` or `super(...)`.
    Unconstructed,
    Instance,
}

/// The state of the walk over one body.
struct Checker<'a> {
    symbols: &'a Symbols<'a>,
    program: &'a Program,
    errors: &'a Errors,
    class: ClassId,
    scope: Scope,
    context: Context,
    result: Checked<Type>,
    /// In an initialiser, where it starts. The fields from there on are not yet declared.
    initialiser: Option<usize>,
    /// The final fields that this body must assign.
    blank_finals: Vec<FieldId>,
    /// Where they are named as `x` or `this.x`, which are the uses that definite assignment covers.
    direct_uses: HashSet<Range<usize>>,
    /// How many expressions are open, with those of the constants that led to this one.
    depth: usize,
    /// Whether something faulty has been left out of the tree, perhaps with an assignment in it.
    has_gaps: bool,

    locals: Vec<Local<'a>>,
    visible: Vec<LocalId>,

    is_reachable: bool,
    /// Whether a statement could not be read, or the condition of a loop is faulty.
    is_flow_unknown: bool,
    labels_made: usize,
    targets: Vec<Target<'a>>,
    /// Those that may reach their targets.
    jumps: Vec<Jump>,
    /// The exceptions that nothing has caught yet.
    thrown: Vec<Thrown>,
}

impl<'a> Checker<'a> {
    fn new(symbols: &'a Symbols<'a>, class: ClassId, is_static: bool) -> Self {
        Checker {
            symbols,
            program: &symbols.program,
            errors: &symbols.errors,
            class,
            scope: symbols.inside(class),
            context: if is_static { Context::Static } else { Context::Instance },
            result: Ok(Type::Void),
            initialiser: None,
            blank_finals: Vec::new(),
            direct_uses: HashSet::new(),
            depth: 0,
            has_gaps: false,
            locals: Vec::new(),
            visible: Vec::new(),
            is_reachable: true,
            is_flow_unknown: false,
            labels_made: 0,
            targets: Vec::new(),
            jumps: Vec::new(),
            thrown: Vec::new(),
        }
    }

    /// Carries on past a part that may be faulty.
    fn keep<T>(&mut self, part: Checked<T>) -> Option<T> {
        self.has_gaps |= part.is_err();
        part.ok()
    }
}
