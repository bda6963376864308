//! Both sides of `eval`: the direct call, and the entry function of the guest that it asks for.

use mote_isa::js::Helper;
use mote_isa::js::Instruction::*;
use oxc::ast::ast::*;

use super::calls::{Callee, call_site};
use super::functions::{FunctionName, Role, prologue};
use super::linkage::Linkage;
use super::literals::Item;
use super::{Lowering, Output, Program, Value};
use crate::Error;
use crate::constant::Constant;
use crate::emit::Writer;
use crate::guest::Goal;
use crate::ir::Register;
use crate::scopes::{BindingId, BindingKind, EvalSite, Lookup, ScopeId, Storage, hidden};

/// Where a guest's variable goes in the function around it.
enum Outward {
    /// The function has one of that name.
    Own(BindingId),
    /// In this object of the variables that have been added to it.
    Added(Register),
}

pub fn lower_guest(program: &Program, goal: &Goal, writer: Writer) -> Result<Writer, Error> {
    let file = program.files.order[0];
    let (top, source) = (program.scopes.top(file), program.files.all[file].program);
    let mut output = Output::new(writer, Linkage::default());
    let mut entry = Lowering::new(program, &mut output, top, prologue(Role::Method, 0, false));
    if program.awaits(file) {
        entry.asynchronously(true, |entry| entry.guest(goal, source));
    } else {
        entry.guest(goal, source);
    }
    entry.finish();
    output.finish()
}

impl<'a> Lowering<'_, 'a> {
    fn guest(&mut self, goal: &Goal, source: &'a oxc::ast::ast::Program<'a>) {
        self.enter(self.scope);
        self.bind_context();
        let result = match (goal, &source.body[..]) {
            (Goal::Function { .. }, [Statement::ExpressionStatement(it)]) => {
                self.named_value(&it.expression, &FunctionName::of("anonymous"))
            }
            _ => {
                let added = usize::from(matches!(goal, Goal::DirectEval { is_strict: true, .. }));
                let directive = source.directives[added..].last();
                let completion = self.copy(
                    directive.map_or(Constant::Undefined, |it| Constant::of_string(&it.expression)),
                );
                self.completion = Some(completion);
                self.declare_outward(goal.is_script());
                self.body(&source.body);
                completion.into()
            }
        };
        self.return_value(result);
    }

    /// What a line's import declarations [have become](crate::line).
    pub(super) fn line_import(&mut self, it: &'a ImportExpression<'a>) -> Option<Register> {
        let numbers = [&it.source, it.options.as_ref()?];
        let is_line = self.scopes.guest.as_ref()?.is_line;
        (is_line && numbers.iter().all(|it| it.is_number_literal())).then(|| {
            let numbers = numbers.map(|it| self.register(it));
            self.call_helper(Helper::BuiltinExport, &numbers)
        })
    }

    pub(super) fn is_guest(&self) -> bool {
        self.scopes.guest.is_some()
    }

    pub(super) fn direct_eval(&mut self, it: &'a CallExpression<'a>, site: EvalSite) -> Register {
        let Callee { function, this } = self.callee(&it.callee);
        let arguments = self.array(it.arguments.iter().map(Item::from).collect());
        let this = this.unwrap_or_else(|| self.copy(Constant::Undefined));
        let description = self.copy(Constant::text(&self.scopes.describe(site)));
        let scope = self.innermost_scope().unwrap_or_else(|| self.copy(Constant::Undefined));
        self.at(call_site(&it.callee));
        self.call_helper(Helper::CallEval, &[function, this, arguments, description, scope])
    }

    /// Makes the object for the variables that an `eval` adds to the scope that has been entered.
    pub(super) fn create_variables(&mut self, variables: BindingId) {
        let object = self.compute(|to| NewObject { to, capacity: 0 });
        let null = self.copy(Constant::Null);
        self.call_helper(Helper::SetLiteralPrototype, &[object, null]);
        self.initialize(variables, object);
    }

    /// What a call gets for `this` from the object that has its name. Added variables give none.
    pub(super) fn this_of_holder(&mut self, holder: Register, lookup: &Lookup) -> Register {
        let mut this = holder;
        for &object in
            lookup.withs.iter().filter(|&&it| self.scopes.bindings[it].name == hidden::VARIABLES)
        {
            let right = self.load(object);
            this = self.copy(this);
            self.skipping(
                |target| JumpUnlessStrictEqual { left: holder, right, target },
                |lowering| lowering.move_to(this, Constant::Undefined),
            );
        }
        this
    }

    /// Notes the value of the latest statement that has one, where `eval` is to give it.
    pub(super) fn complete_with(&mut self, value: impl Into<Value>) {
        if let Some(completion) = self.completion {
            self.move_to(completion, value);
        }
    }

    /// The value of a `finally` block counts only if it is left by a jump.
    pub(super) fn finalizer(&mut self, block: &'a BlockStatement<'a>) {
        let earlier = self.completion.map(|completion| self.copy(completion));
        self.complete_with(Constant::Undefined);
        self.block(block);
        earlier.into_iter().for_each(|earlier| self.complete_with(earlier));
    }

    fn declare_outward(&mut self, is_permanent: bool) {
        let scopes = self.scopes;
        let mut outward = scopes.scopes[self.scope].bindings.clone();
        outward.retain(|&id| scopes.bindings[id].storage == Storage::Outward);
        outward.sort_by_key(|&id| scopes.bindings[id].kind != BindingKind::Function);
        let names = outward.iter().map(|&id| scopes.bindings[id].name);
        if let Some(scope) = self.outward_scope() {
            for name in names {
                if let Some(Outward::Added(object)) = self.outward_place(scope, name) {
                    let key = self.copy(Constant::text(name));
                    let value = self.compute(|to| HasProperty { to, key, object });
                    self.skipping(
                        |target| JumpIf { value, target },
                        |this| this.define(object, key.into(), Value::UNDEFINED),
                    );
                }
            }
        } else if !outward.is_empty() {
            let names = self.array(names.map(|name| Constant::text(name).into()).collect());
            let kinds: String = outward.iter().map(|&id| self.global_kind(id)).collect();
            let [kinds, is_permanent] =
                [Constant::text(&kinds), Constant::Boolean(is_permanent)].map(|it| self.copy(it));
            self.call_helper(Helper::DeclareGlobals, &[names, kinds, is_permanent]);
        }
    }

    pub(super) fn initialize_outward(&mut self, id: BindingId, value: Register) {
        let name = self.scopes.bindings[id].name;
        match self.outward_scope().and_then(|scope| self.outward_place(scope, name)) {
            Some(Outward::Own(variable)) => self.initialize(variable, value),
            Some(Outward::Added(object)) => {
                self.define(object, Constant::text(name).into(), value.into())
            }
            None => {
                let [name, kind] =
                    [name, self.global_kind(id)].map(|it| self.copy(Constant::text(it)));
                self.call_helper(Helper::InitializeGlobal, &[name, kind, value]);
            }
        }
    }

    fn outward_scope(&self) -> Option<ScopeId> {
        self.scopes.guest.as_ref()?.var_scope
    }

    fn outward_place(&mut self, scope: ScopeId, name: &str) -> Option<Outward> {
        let scopes = self.scopes;
        let own =
            scopes.own(scope, name).filter(|&id| scopes.bindings[id].kind != BindingKind::Callee);
        own.map(Outward::Own)
            .or_else(|| Some(Outward::Added(self.load(scopes.scopes[scope].variables?))))
    }

    /// As the library's `declareGlobals` spells it.
    fn global_kind(&self, id: BindingId) -> &'static str {
        match self.scopes.bindings[id].kind {
            BindingKind::Let => "l",
            BindingKind::Const => "c",
            _ if self.scopes.guest.as_ref().is_some_and(|it| it.is_line) => "r",
            BindingKind::Function => "f",
            _ if self.scopes.guest.as_ref().is_some_and(|it| it.hoisted.contains(&id)) => "h",
            _ => "v",
        }
    }
}

/// Whether the statement's value is undefined, and not that of the one before, if its parts give none.
pub fn always_has_value(statement: &Statement) -> bool {
    use Statement::*;
    statement.is_iteration_statement()
        || matches!(
            statement,
            IfStatement(_) | SwitchStatement(_) | TryStatement(_) | WithStatement(_)
        )
}
