//! What each name refers to, and where each binding lives.
//!
//! oxc's own scopes serve for early errors only. These follow the specification's environments
//! (parameters apart from the body, a class's inner name, Annex B's second binding), and treat
//! `this`, `new.target`, home objects and the objects of `with` as bindings like any other.

mod collect;
mod declare;
mod description;
mod eval;
mod functions;
mod guest;
mod inert;
mod last_match;
mod private;
mod resolve;

use std::collections::BTreeSet;
use std::ops::Range;

use mote_isa::well_known;
use oxc::ast::ast::{Class, Expression};
use oxc::span::Span;

pub use collect::{collect, lent_arguments};
pub use declare::{declared_function, has_simple_parameters};
pub use description::describes_strict_code;
pub use eval::EvalSite;
pub use functions::COMMONJS_NAMES;
pub use guest::collect_guest;
pub use private::{Private, PrivateKind, private_name};

use crate::constant::{Constant, units};
use crate::lower::Intrinsic;
use crate::modules::FileId;
use crate::{Import, Library, Map, Set};

/// The names of the bindings that programs do not declare. None of them is an identifier.
pub mod hidden {
    pub const THIS: &str = "this";
    pub const NEW_TARGET: &str = "new.target";
    /// In a `with` statement.
    pub const WITH: &str = "with";
    /// In a function with a sloppy direct `eval`: an object of the variables that it has added.
    pub const VARIABLES: &str = "var";
    /// In a class or an object literal: where its instance methods are defined.
    pub const PROTOTYPE: &str = "*prototype*";
    /// In a class.
    pub const CLASS: &str = "*class*";
    /// In a class: the function that defines an instance's fields.
    pub const FIELDS: &str = "*fields*";
    /// In a class: an array of its fields' computed keys.
    pub const KEYS: &str = "*keys*";
    /// In a method: its [`PROTOTYPE`], or its [`CLASS`] if it is static.
    pub const HOME: &str = "super";
    /// In a derived constructor: itself.
    pub const OWN_CLASS: &str = "super()";
    /// In a constructor: its class's [`FIELDS`].
    pub const OWN_FIELDS: &str = "super() fields";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(pub u32);

impl ScopeId {
    /// Holds what scripts declare at their top level.
    pub const GLOBAL: ScopeId = ScopeId(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BindingId(pub u32);

/// A function, or a file's top-level code. Those of a file that runs earlier come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FunctionId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScopeKind {
    Global,
    Script,
    Module,
    /// The top level of what is compiled while a program runs.
    Guest,
    Function,
    /// A static block, or a function's body where its parameters are not simple.
    Body,
    Block,
    /// Where the object of `for`-`in` or `for`-`of` sees the loop's names uninitialised.
    LoopHead,
    With,
    /// A class or an object literal.
    Members,
    /// The function that defines a class's instance fields.
    InstanceFields,
    /// The function that runs its static fields and blocks.
    StaticFields,
}

#[derive(Debug)]
pub struct Scope<'a> {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    pub function: FunctionId,
    pub bindings: Vec<BindingId>,
    /// Its own bindings, and other scopes' under another name.
    names: Map<&'a str, BindingId>,
    /// Its [`hidden::VARIABLES`].
    pub variables: Option<BindingId>,
    /// A class's private names, without the `#`.
    privates: Map<&'a str, Private>,
    /// At a file's top: which of `RegExp.$1` and the like the file uses.
    pub match_properties: BTreeSet<&'static str>,
    /// How many bindings are captured. Without any, the scope does not exist at run time.
    pub slots: u16,
    /// How many of the first slots start as holes.
    pub holes: u16,
    start: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindingKind {
    Var,
    Function,
    Parameter,
    Let,
    Const,
    /// A `catch` parameter that is a plain name, which a `var` may repeat.
    Caught,
    /// A function expression's own name.
    Callee,
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Register,
    /// In its scope.
    Slot(u16),
    Global(u16),
    /// A guest declares it in the scope around itself, which is where its uses look.
    Outward,
    /// An export of a built-in module, which each use asks the library for.
    Builtin {
        module: u8,
        export: u8,
    },
    Native(u8),
    Intrinsic(Intrinsic),
}

#[derive(Debug)]
pub struct Binding<'a> {
    pub name: &'a str,
    pub kind: BindingKind,
    pub scope: ScopeId,
    pub owner: FunctionId,
    pub storage: Storage,
    pub span: Span,
    /// Its value wherever it is initialised.
    pub constant: Option<Constant>,
    /// Whether any code needs its storage.
    pub is_used: bool,
    /// Whether it is the target of an assignment expression.
    pub is_assigned: bool,
    /// Whether some use may come too early, so that it must start as the hole.
    pub is_checked: bool,
    /// Whether its value may be handed to other code.
    pub escapes: bool,
    pub is_peeked_at: bool,
    is_lent: bool,
    is_captured: bool,
    has_dead_zone: bool,
    /// The part of its file where its declaration has surely run.
    initialized: Range<u32>,
    /// Whether no function that can see it is called before its declaration has run.
    is_early: bool,
    initializer: Option<&'a Expression<'a>>,
    writes: u32,
}

#[derive(Debug)]
pub struct Function {
    pub file: FileId,
    pub parent: Option<FunctionId>,
    pub is_strict: bool,
    /// Whether it, or a function inside it, uses a scope from outside it.
    pub is_closure: bool,
    pub awaits: bool,
    /// The binding that gets its `arguments` object.
    pub arguments: Option<BindingId>,
    pub ties: Ties,
    /// Its parameters, if they are sloppy and simple.
    pub mappable: Vec<BindingId>,
    /// Where in the source the function object is made.
    created_at: u32,
    /// Where its parameters end, if they are not simple.
    pub parameters_end: u32,
}

/// When a function's `arguments` object is tied to its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    Never,
    /// Once a call that looks as if it only copies the object turns out to be of something else.
    OnDemand,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Access {
    Read,
    /// A read that hands the value to no one: `f()`, `arguments[i]`.
    Peek,
    /// `f.apply(self, arguments)`, which is a peek if `apply` is the built-in.
    Lend,
    /// `arguments.length`
    Count,
    Assign,
    /// The initialiser of a `var`.
    Declare,
}

#[derive(Clone, Copy, Debug)]
struct Reference<'a> {
    scope: ScopeId,
    name: &'a str,
    span: Span,
    access: Access,
}

/// What a name means in some scope.
#[derive(Debug, Default)]
pub struct Lookup {
    /// None if it is found by name at run time.
    pub binding: Option<BindingId>,
    pub is_import: bool,
    /// The objects that are asked first, innermost first: those of `with`, and those of added variables.
    pub withs: Vec<BindingId>,
}

/// Of every file in the program.
#[derive(Debug, Default)]
pub struct Scopes<'a> {
    pub scopes: Vec<Scope<'a>>,
    pub bindings: Vec<Binding<'a>>,
    pub functions: Vec<Function>,
    /// How many tagged templates there are.
    pub templates: usize,
    /// The `var` that each of Annex B's block-level functions also assigns to.
    hoisted: Map<(FileId, Span), BindingId>,
    /// The constructors that define their class's fields themselves, without [`hidden::FIELDS`].
    pub inline_fields: Map<ScopeId, &'a Class<'a>>,
    /// The globals that each script declares.
    script_globals: Map<FileId, Vec<BindingId>>,
    by_node: Map<(FileId, Span, ScopeKind), ScopeId>,
    eval_sites: Map<(FileId, Span), EvalSite>,
    /// What is particular to a guest.
    pub guest: Option<guest::Declarations>,
    private_uses: Map<(FileId, Span), Private>,
    tops: Map<FileId, ScopeId>,
    imports: Set<(ScopeId, &'a str)>,
    references: Vec<Reference<'a>>,
    is_library: bool,
    has_cycles: bool,
}

impl<'a> Scopes<'a> {
    /// The scope that the syntax at `span` opens, if it opens one of that kind.
    pub fn of_node(&self, file: FileId, span: Span, kind: ScopeKind) -> Option<ScopeId> {
        self.by_node.get(&(file, span, kind)).copied()
    }

    pub fn top(&self, file: FileId) -> ScopeId {
        self.tops[&file]
    }

    pub fn function_of(&self, scope: ScopeId) -> &Function {
        &self.functions[self.scopes[scope].function]
    }

    pub fn script_globals(&self, file: FileId) -> &[BindingId] {
        self.script_globals.get(&file).map_or(&[], Vec::as_slice)
    }

    pub fn hoisted_var(&self, file: FileId, function: Span) -> Option<BindingId> {
        self.hoisted.get(&(file, function)).copied()
    }

    pub fn own(&self, scope: ScopeId, name: &str) -> Option<BindingId> {
        self.scopes[scope].names.get(name).copied()
    }

    /// From `scope` itself outwards.
    pub fn chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    pub fn lookup(&self, scope: ScopeId, name: &str) -> Lookup {
        let mut lookup = Lookup::default();
        for id in self.chain(scope) {
            let scope = &self.scopes[id];
            let found = scope.names.get(name).copied();
            let found = found.filter(|&id| self.bindings[id].storage != Storage::Outward);
            if found.is_none_or(|id| self.bindings[id].kind == BindingKind::Callee) {
                lookup.withs.extend(scope.variables);
            }
            if let Some(binding) = found {
                lookup.binding = Some(binding);
                lookup.is_import =
                    scope.kind == ScopeKind::Module && self.imports.contains(&(id, name));
                break;
            }
            if scope.kind == ScopeKind::With {
                lookup.withs.push(scope.bindings[0]);
            }
        }
        lookup
    }

    /// Whether code at `offset` in `scope` can only run after the binding's declaration has.
    fn is_initialized(&self, binding: BindingId, scope: ScopeId, offset: u32) -> bool {
        let binding = &self.bindings[binding];
        let is_top_level =
            matches!(self.scopes[binding.scope].kind, ScopeKind::Global | ScopeKind::Module);
        if is_top_level && self.is_library {
            return true;
        }
        let (mut function, mut offset) = (self.scopes[scope].function, offset);
        let is_nested = function != binding.owner;
        while function != binding.owner {
            let Function { parent, created_at, .. } = self.functions[function];
            let Some(parent) = parent else { return binding.owner < function && !self.has_cycles };
            (function, offset) = (parent, created_at);
        }
        let is_early = binding.is_early && !(is_top_level && self.has_cycles);
        binding.initialized.contains(&offset) || is_nested && is_early
    }

    /// Whether a use at `offset` in `scope` must look for the hole.
    pub fn needs_check(&self, binding: BindingId, scope: ScopeId, offset: u32) -> bool {
        self.bindings[binding].has_dead_zone && !self.is_initialized(binding, scope, offset)
    }

    /// Whether, by the time that code at `offset` in `scope` runs, the binding has its last value.
    pub fn is_settled(&self, id: BindingId, scope: ScopeId, offset: u32) -> bool {
        let binding = &self.bindings[id];
        // Code that is compiled later may assign to a script's globals, and a guest's host to anything.
        let is_all_seen = binding.scope != ScopeId::GLOBAL && self.guest.is_none();
        let is_fixed = match binding.kind {
            BindingKind::Const => self.guest.is_none(),
            BindingKind::Let => is_all_seen && !binding.is_assigned,
            _ => false,
        };
        is_fixed && self.is_initialized(id, scope, offset)
    }

    /// The binding's value at `offset` in `scope`, if that is known.
    pub fn constant(&self, binding: BindingId, scope: ScopeId, offset: u32) -> Option<Constant> {
        let constant = self.bindings[binding].constant.as_ref()?;
        self.is_initialized(binding, scope, offset).then(|| constant.clone())
    }

    pub fn add_import(&mut self, file: FileId, name: &'a str, binding: BindingId) {
        let top = self.top(file);
        self.scopes[top].names.insert(name, binding);
        self.imports.insert((top, name));
    }

    pub fn add_namespace(&mut self, file: FileId) -> BindingId {
        let binding = self.add_binding(self.top(file), "*namespace*", BindingKind::Hidden);
        self.share(binding);
        binding
    }

    pub fn add_native(&mut self, name: &'a str, library: &Library) -> Option<BindingId> {
        let constant = |constant| (Storage::Register, Some(constant));
        let (storage, constant) = match Intrinsic::named(name) {
            Some(intrinsic) => (Storage::Intrinsic(intrinsic), None),
            None if name == "HOLE" => constant(Constant::Hole),
            None => match (library.import)(name)? {
                Import::Native(native) => (Storage::Native(native), None),
                Import::Binding(slot) => (Storage::Global(slot), None),
                Import::Boolean(value) => constant(Constant::Boolean(value)),
                Import::Integer(value) => constant(Constant::Number(value.into())),
                Import::Key(key) => constant(match well_known::get(key) {
                    Some(text) => Constant::String(units(&text.to_string())),
                    None => Constant::Symbol(key),
                }),
            },
        };
        let id = self.add_binding(ScopeId::GLOBAL, name, BindingKind::Hidden);
        (self.bindings[id].storage, self.bindings[id].constant) = (storage, constant);
        Some(id)
    }

    /// Gives a module's binding a global slot, for code that no source spells out.
    pub fn share(&mut self, binding: BindingId) {
        let binding = &mut self.bindings[binding];
        (binding.is_used, binding.is_captured) = (true, true);
    }

    /// Makes a binding that no name leads to yet.
    fn add_binding(&mut self, scope: ScopeId, name: &'a str, kind: BindingKind) -> BindingId {
        let id = BindingId(self.bindings.len() as u32);
        self.scopes[scope].bindings.push(id);
        self.bindings.push(Binding {
            name,
            kind,
            scope,
            owner: self.scopes[scope].function,
            storage: Storage::Register,
            span: Span::empty(0),
            constant: None,
            is_used: false,
            is_assigned: false,
            is_checked: false,
            escapes: false,
            is_peeked_at: false,
            is_lent: false,
            is_captured: false,
            has_dead_zone: false,
            initialized: 0..0,
            is_early: false,
            initializer: None,
            writes: 0,
        });
        id
    }
}
