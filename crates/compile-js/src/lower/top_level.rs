//! The entry function: the top-level code of every script and module, in the order that they run.

use mote_isa::js::Instruction::*;
use mote_isa::js::{Flags, GlobalKind, Helper};

use super::functions::{Role, prologue};
use super::modules::Linkage;
use super::{Lowering, Output, Program, Value};
use crate::constant::Constant;
use crate::emit::Writer;
use crate::ir::Register;
use crate::modules::{FileId, Namespace};
use crate::scopes::{BindingKind, Storage};
use crate::{Error, Set};

pub fn lower(program: &Program, mut writer: Writer) -> Result<Writer, Error> {
    let Program { files, scopes, .. } = program;
    let templates = if program.library.is_some() { 0 } else { scopes.templates };
    let template_slots = (0..templates).map(|_| writer.add_global("", GlobalKind::Private));
    let template_slots = template_slots.collect::<Result<_, _>>()?;
    let linkage = Linkage::new(program, &mut writer)?;
    let mut output = Output { writer, error: None, template_slots, linkage };

    // The entry is as strict as the last module or, without one, the last script.
    let main = files.order.iter().copied().max_by_key(|&file| files.all[file].is_module());
    let main = main.expect("there is at least one source");
    let mut entry =
        Lowering::new(program, &mut output, scopes.top(main), prologue(Role::Method, 0, false));
    if files.order.iter().any(|&file| program.awaits(file)) {
        entry.asynchronously(true, Lowering::all_files);
    } else {
        entry.all_files();
    }
    entry.finish();
    output.error.map_or(Ok(output.writer), Err)
}

impl Lowering<'_, '_> {
    fn all_files(&mut self) {
        let files = self.program.files;
        for global in self.output.template_slots.clone() {
            let value = self.copy(Constant::Undefined);
            self.emit(InitGlobal { global, value });
        }
        for &file in files.order.iter().filter(|&&file| files.all[file].is_module()) {
            self.instantiate_module(file);
        }
        self.program.namespaces.iter().for_each(|namespace| self.namespace(namespace));
        self.make_records();
        let is_dynamic = self.output.linkage.is_dynamic;
        for &file in if is_dynamic { &files.entries } else { &files.order } {
            self.go_to(file);
            if files.all[file].is_commonjs() {
                if files.entries.contains(&file) {
                    let record = self.record(file);
                    self.call_helper(Helper::RequireCommonJs, &[record]);
                }
            } else if files.all[file].is_module() {
                if is_dynamic { self.evaluate_module(file) } else { self.module_code() }
            } else if self.function().is_strict == self.code.prologue.flags.contains(Flags::STRICT)
            {
                self.script(file);
            } else {
                // The engine knows strictness only by function.
                let mut own = Lowering::new(
                    self.program,
                    self.output,
                    self.scope,
                    prologue(Role::Method, 0, false),
                );
                own.script(file);
                own.return_value(Value::UNDEFINED);
                let function = own.finish();
                let callee = self.new_closure(function, false);
                self.compute(|to| CallWith {
                    to,
                    callee,
                    this: Register::THIS,
                    arguments: Vec::new(),
                });
            }
        }
        self.copy_exports();
        self.return_value(Value::UNDEFINED);
    }

    pub(super) fn go_to(&mut self, file: FileId) {
        (self.scope, self.position.file, self.position.offset) = (self.scopes.top(file), file, 0);
    }

    /// Sets up what a module in a cycle can use of this one before it has run.
    fn instantiate_module(&mut self, file: FileId) {
        self.go_to(file);
        for &id in &self.scopes.scopes[self.scope].bindings {
            let binding = &self.scopes.bindings[id];
            if binding.kind == BindingKind::Var && binding.storage != Storage::Register {
                self.initialize(id, Constant::Undefined);
            }
        }
        self.hoist_functions(&self.program.files.all[file].program.body);
    }

    fn namespace(&mut self, namespace: &Namespace) {
        self.go_to(namespace.file);
        let mut reader =
            Lowering::new(self.program, self.output, self.scope, prologue(Role::Method, 1, false));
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
        let function = reader.finish();

        let names = self
            .array(namespace.exports.iter().map(|(name, _)| Constant::text(name).into()).collect());
        let read = self.new_closure(function, false);
        let object = self.call_helper(Helper::NewNamespace, &[names, read]);
        self.initialize(namespace.binding, object);
    }

    fn script(&mut self, file: FileId) {
        let mut declared = Set::default();
        for &id in self.scopes.script_globals(file).iter().filter(|&&id| declared.insert(id)) {
            if let Storage::Global(global) = self.scopes.bindings[id].storage {
                self.emit(DeclareGlobal { global });
            }
        }
        self.enter(self.scope);
        self.bind_context();
        self.body(&self.program.files.all[file].program.body);
    }
}
