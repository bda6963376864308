//! The entry functions, of the main program and of each file that is spawned: the top-level code of
//! every script and module that the process needs, in the order that they run.

use mote_isa::js::Instruction::*;
use mote_isa::js::{Flags, FunctionKind, Helper};

use super::functions::{Role, prologue};
use super::linkage::{Linkage, Piece, Plan};
use super::{Lowering, Output, Program, Value};
use crate::constant::Constant;
use crate::emit::Writer;
use crate::ir::Register;
use crate::modules::{FileId, Format, Namespace};
use crate::scopes::{BindingKind, Storage};
use crate::{Error, Map, Set};

/// One instruction declares so many globals, and cannot pause between them.
const MOST_DECLARED: usize = 32;

pub fn lower(program: &Program, mut writer: Writer) -> Result<Writer, Error> {
    let plans = Plan::all(program);
    let linkage = Linkage::new(program, &plans, &mut writer)?;
    let mut output = Output::new(writer, linkage);
    let mut workers = Map::default();
    for plan in &plans {
        let function = lower_entry(program, &mut output, plan);
        if !plan.is_main {
            workers.insert(output.linkage.workers[&plan.last_root()], function);
        }
    }
    output.writer.fill_in(&workers);
    if let Some(library) = program.library.filter(|_| output.error.is_none()) {
        output.add_library(library)?;
    }
    output.finish()
}

fn lower_entry(program: &Program, output: &mut Output, plan: &Plan) -> u16 {
    let Program { files, scopes, .. } = program;
    let (order, last) = (plan.entry.order.iter().copied(), plan.last_root());
    // Where the last file is a function of its own, its promise can be the entry's.
    let has_own_promise = !plan.is_dynamic && output.linkage.shared.contains(&last);
    let awaits =
        order.clone().any(|file| program.awaits(file) && !(file == last && has_own_promise));
    // The entry is as strict as the last module or, without one, the last script.
    let main = order.max_by_key(|&file| files.all[file].is_module()).unwrap_or(last);
    let mut entry =
        Lowering::new(program, output, scopes.top(main), prologue(Role::Method, 0, false));
    if awaits {
        entry.asynchronously(true, |entry| entry.all_files(plan));
    } else {
        entry.all_files(plan);
    }
    if !plan.is_main {
        entry.code.kind = FunctionKind::Entry;
    }
    entry.finish()
}

impl Lowering<'_, '_> {
    fn all_files(&mut self, plan: &Plan) {
        let (files, entry) = (self.program.files, plan.entry);
        for global in self.output.linkage.templates.clone() {
            let value = self.copy(Constant::Undefined);
            self.emit(InitGlobal { global, value });
        }
        for &file in entry.order.iter().filter(|&&file| files.all[file].is_module()) {
            self.instantiate_module(file);
        }
        let namespaces = self.program.namespaces.iter();
        namespaces
            .filter(|it| entry.namespaces.contains(&it.file))
            .for_each(|it| self.namespace(it, plan.is_main && files.offered() == Some(it.file)));
        self.make_records(plan);
        let mut completion = Value::UNDEFINED;
        for &file in if plan.is_dynamic { &entry.roots } else { &entry.order } {
            self.go_to(file);
            match files.all[file].format {
                Format::Script => self.run_script(),
                Format::CommonJs | Format::Json if entry.roots.contains(&file) => {
                    let record = self.record(file);
                    self.call_helper(Helper::RequireCommonJs, &[record]);
                }
                Format::CommonJs | Format::Json | Format::Builtin(_) | Format::Native => {}
                _ if plan.is_dynamic => self.evaluate_module(file),
                _ if !self.is_shared() => self.module_code(),
                _ => {
                    let callee = self.module_function();
                    let result = self.compute(|to| Call { to, callee, arguments: Vec::new() });
                    match self.coroutine {
                        _ if !self.program.awaits(file) => {}
                        Some(_) => _ = self.await_value(result),
                        None => completion = result.into(),
                    }
                }
            }
        }
        self.copy_exports();
        self.return_value(completion);
    }

    fn is_shared(&self) -> bool {
        self.output.linkage.shared.contains(&self.position.file)
    }

    fn run_script(&mut self) {
        // The engine knows strictness only by function.
        let is_as_strict =
            self.function().is_strict == self.code.prologue.flags.contains(Flags::STRICT);
        if is_as_strict && !self.is_shared() {
            return self.script(self.position.file);
        }
        let callee = self.top_level_piece(Piece::Body, 0, |own| {
            own.script(own.position.file);
            own.return_value(Value::UNDEFINED);
        });
        self.compute(|to| CallWith { to, callee, this: Register::THIS, arguments: Vec::new() });
    }

    pub(super) fn go_to(&mut self, file: FileId) {
        (self.scope, self.position.file, self.position.offset) = (self.scopes.top(file), file, 0);
    }

    /// Sets up what a module in a cycle can use of this one before it has run.
    fn instantiate_module(&mut self, file: FileId) {
        self.go_to(file);
        if self.file().format == Format::Native {
            return self.bind_native_exports();
        }
        if !self.is_shared() || self.file().program.body.is_empty() {
            return self.declare_module();
        }
        let callee = self.top_level_piece(Piece::Declarations, 0, |own| {
            own.declare_module();
            own.return_value(Value::UNDEFINED);
        });
        self.compute(|to| Call { to, callee, arguments: Vec::new() });
    }

    fn declare_module(&mut self) {
        for &id in &self.scopes.scopes[self.scope].bindings {
            let binding = &self.scopes.bindings[id];
            if binding.kind == BindingKind::Var && binding.storage != Storage::Register {
                self.initialize(id, Constant::Undefined);
            }
        }
        self.hoist_functions(&self.file().program.body);
    }

    fn namespace(&mut self, namespace: &Namespace, is_offered: bool) {
        self.go_to(namespace.file);
        let read = self.top_level_piece(Piece::Reader, 1, |reader| {
            let labels: Vec<_> = namespace.exports.iter().map(|_| reader.label()).collect();
            for (index, &label) in labels.iter().enumerate() {
                reader.jump_if_same(Register::incoming(0), Constant::count(index).into(), label);
            }
            for (&(_, binding), label) in namespace.exports.iter().zip(labels) {
                reader.bind(label);
                let value = reader.load(binding);
                reader.emit(Return { value });
            }
            reader.return_value(Value::UNDEFINED);
        });
        let names = self
            .array(namespace.exports.iter().map(|(name, _)| Constant::text(name).into()).collect());
        let object = self.call_helper(Helper::NewNamespace, &[names, read]);
        self.initialize(namespace.binding, object);
        if is_offered {
            self.call_helper(Helper::OfferExports, &[object]);
        }
    }

    fn script(&mut self, file: FileId) {
        let mut declared = Set::default();
        let ids = self.scopes.script_globals(file).iter().filter(|&&id| declared.insert(id));
        let globals =
            Vec::from_iter(ids.filter_map(|&id| match self.scopes.bindings[id].storage {
                Storage::Global(global) => Some(global),
                _ => None,
            }));
        let runs = globals.chunk_by(|&one, &next| next.checked_sub(one) == Some(1));
        for run in runs.flat_map(|run| run.chunks(MOST_DECLARED)) {
            self.emit(DeclareGlobals { first: run[0], count: run.len() as u8 });
        }
        self.enter(self.scope);
        self.bind_context();
        self.body(&self.program.files.all[file].program.body);
    }
}
