//! What ties the files of a program together as it runs.
//!
//! Usually the order of the ES modules is known, and their code is simply part of the entry
//! function. Otherwise each is a function, with a record through which the library runs it.
//! A CommonJS file is always a function.

use mote_isa::js::Instruction::*;
use mote_isa::js::{GlobalKind, Helper};
use oxc::ast::ast::ImportExpression;
use oxc::span::Span;

use super::functions::{FunctionName, Role, prologue};
use super::{Lowering, Program, Value};
use crate::constant::Constant;
use crate::emit::Writer;
use crate::ir::Register;
use crate::modules::{File, FileId, Format, Method};
use crate::scopes::{COMMONJS_NAMES, ScopeKind};
use crate::{Error, Map};

/// The global slots and the functions that stand for files.
#[derive(Default)]
pub struct Linkage {
    /// Whether the library decides when each ES module runs.
    pub is_dynamic: bool,
    records: Map<FileId, u16>,
    metas: Map<FileId, u16>,
    finders: Map<(FileId, Method), u16>,
}

impl Linkage {
    pub fn new(program: &Program, writer: &mut Writer) -> Result<Self, Error> {
        let files = program.files;
        // While a module waits, those that do not depend on it carry on.
        let is_imported =
            |&id: &FileId| files.all.iter().any(|it| it.dependencies.contains(&Some(id)));
        let is_dynamic = files.linked_modules().next().is_some()
            || files.order.iter().filter(|&&id| program.awaits(id)).any(is_imported);
        let mut linkage = Linkage { is_dynamic, ..Linkage::default() };
        for &id in &files.order {
            let file = &files.all[id];
            if file.is_commonjs() || file.is_module() && is_dynamic {
                linkage.records.insert(id, writer.add_global("", GlobalKind::Private)?);
            }
            if file.survey.uses_import_meta {
                linkage.metas.insert(id, writer.add_global("", GlobalKind::Private)?);
            }
        }
        Ok(linkage)
    }
}

impl Program<'_, '_> {
    /// Whether the file has a top-level `await`.
    pub fn awaits(&self, file: FileId) -> bool {
        self.scopes.functions[self.scopes.scopes[self.scopes.top(file)].function].awaits
    }
}

impl<'l, 'a> Lowering<'l, 'a> {
    pub(super) fn file(&self) -> &'l File<'a> {
        &self.program.files.all[self.position.file]
    }

    pub(super) fn record(&mut self, file: FileId) -> Register {
        let global = self.output.linkage.records[&file];
        self.compute(|to| GetGlobal { to, global })
    }

    pub(super) fn make_records(&mut self) {
        let Program { files, namespaces, .. } = self.program;
        let is_dynamic = self.output.linkage.is_dynamic;
        let waiting = is_dynamic.then(|| self.array(Vec::new()));
        for &id in &files.order {
            self.go_to(id);
            if let Some(&global) = self.output.linkage.metas.get(&id) {
                let value = self.new_import_meta();
                self.emit(InitGlobal { global, value });
            }
            let Some(&global) = self.output.linkage.records.get(&id) else { continue };
            let value = match waiting.filter(|_| self.file().is_module()) {
                Some(waiting) => {
                    let body = self.module_function();
                    let awaits = self.copy(Constant::Boolean(self.program.awaits(id)));
                    let namespace = match namespaces.iter().find(|it| it.file == id) {
                        Some(namespace) => self.load(namespace.binding),
                        None => self.copy(Constant::Undefined),
                    };
                    self.call_helper(Helper::NewModule, &[body, awaits, namespace, waiting])
                }
                None => {
                    let body = self.commonjs_function();
                    self.compute(|to| NewArray { to, items: vec![body] })
                }
            };
            self.emit(InitGlobal { global, value });
        }
        for &id in files.order.iter().filter(|_| is_dynamic) {
            for &dependency in files.all[id].dependencies.iter().flatten() {
                let records = [self.record(id), self.record(dependency)];
                self.call_helper(Helper::AddDependency, &records);
            }
        }
    }

    pub(super) fn evaluate_module(&mut self, file: FileId) {
        let record = self.record(file);
        let value = self.call_helper(Helper::EvaluateModule, &[record]);
        if self.coroutine.is_some() {
            self.skipping(
                |target| JumpIfUndefined { value, target },
                |this| _ = this.await_value(value),
            );
        }
    }

    fn module_function(&mut self) -> Register {
        let mut own =
            Lowering::new(self.program, self.output, self.scope, prologue(Role::Method, 0, false));
        let body = |own: &mut Lowering| {
            own.module_code();
            own.return_value(Value::UNDEFINED);
        };
        if own.function().awaits {
            own.asynchronously(true, body)
        } else {
            body(&mut own)
        }
        let function = own.finish();
        self.new_closure(function, false)
    }

    pub(super) fn module_code(&mut self) {
        let file = self.file();
        self.enter(self.scope);
        self.statements(&file.program.body);
        let Format::Facade(source) = file.format else { return };
        if file.record.exports.is_empty() {
            return;
        }
        let record = self.record(source);
        let exports = self.call_helper(Helper::RequireCommonJs, &[record]);
        for &name in file.record.exports.keys() {
            let value = if name == "default" {
                exports
            } else {
                let member = self.member(Constant::text(name).into());
                self.get(exports, member)
            };
            self.initialize(self.binding(name), value);
        }
    }

    /// It takes `exports` and `module`.
    fn commonjs_function(&mut self) -> Register {
        let (prologue, name) = (prologue(Role::Method, 2, false), FunctionName::of(""));
        self.nested(Span::empty(0), ScopeKind::Function, prologue, &name, |this| {
            let file = this.file();
            for name in COMMONJS_NAMES {
                let id = this.binding(name);
                let value: Value = match name {
                    _ if !this.scopes.bindings[id].is_used => continue,
                    "exports" => Register::incoming(0).into(),
                    "module" => Register::incoming(1).into(),
                    "require" => this.require_function().into(),
                    "__filename" => Constant::text(&file.location).into(),
                    _ => {
                        let end = file.location.rfind('/').map_or(0, |slash| slash.max(1));
                        Constant::text(&file.location[..end]).into()
                    }
                };
                this.initialize(id, value);
            }
            this.body(&file.program.body);
            this.return_value(Value::UNDEFINED);
        })
    }

    fn require_function(&mut self) -> Register {
        let require = self.finder(Method::Require);
        if self.program.files.entries.contains(&self.position.file) {
            self.define(require, Constant::text("main").into(), Register::incoming(1).into());
        }
        require
    }

    /// The file's `require`, or the function that gives its `import()` the record for a specifier.
    /// That one is also told whether JSON is wanted.
    fn finder(&mut self, method: Method) -> Register {
        let (files, id) = (self.program.files, self.position.file);
        if let Some(&function) = self.output.linkage.finders.get(&(id, method)) {
            return self.new_closure(function, false);
        }
        let prologue = prologue(Role::Method, 2, false);
        let mut own = Lowering::new(self.program, self.output, self.scopes.top(id), prologue);
        let (specifier, wants_json) = (Register::incoming(0), Register::incoming(1));
        for link in files.all[id].links.iter().filter(|link| link.method == method) {
            let (found, next) = (own.label(), own.label());
            own.jump_if_same(specifier, Constant::text(link.specifier).into(), found);
            own.jump(next);
            own.bind(found);
            let value = match link.target {
                Ok(target) if method == Method::Import => {
                    if !files.is_json(target) {
                        own.emit(JumpIf { value: wants_json, target: next });
                    }
                    own.record(target)
                }
                Ok(target) => {
                    let is_module = files.all[target].is_module();
                    let helper =
                        if is_module { Helper::RequireModule } else { Helper::RequireCommonJs };
                    let record = own.record(target);
                    own.call_helper(helper, &[record])
                }
                Err(ref error) => {
                    let (is_syntax, message) = error.for_run_time();
                    let reason = [Constant::text(&message), Constant::Boolean(is_syntax)];
                    let [message, is_syntax] = reason.map(|it| own.copy(it));
                    own.call_helper(Helper::ThrowUnbundled, &[specifier, message, is_syntax])
                }
            };
            own.emit(Return { value });
            own.bind(next);
        }
        let value = own.call_helper(Helper::ThrowUnbundled, &[specifier]);
        own.emit(Return { value });
        let function = own.finish();
        self.output.linkage.finders.insert((id, method), function);
        self.new_closure(function, false)
    }

    pub(super) fn import_call(&mut self, it: &'a ImportExpression<'a>) -> Register {
        let specifier = self.register(&it.source);
        let options = it.options.as_ref().map_or(Value::UNDEFINED, |options| self.value(options));
        let (options, finder) = (self.in_register(options), self.finder(Method::Import));
        self.at(it.span);
        self.call_helper(Helper::ImportModule, &[finder, specifier, options])
    }

    pub(super) fn import_meta(&mut self) -> Register {
        let global = self.output.linkage.metas[&self.position.file];
        self.compute(|to| GetGlobal { to, global })
    }

    fn new_import_meta(&mut self) -> Register {
        let meta = self.compute(|to| NewObject { to, capacity: 2 });
        let null = self.copy(Constant::Null);
        self.call_helper(Helper::SetLiteralPrototype, &[meta, null]);
        let is_main = self.program.files.entries.contains(&self.position.file);
        let escape = |byte: u8| match byte.is_ascii_graphic() && !b"\"#%<>?`{}".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        let url = format!("file://{}", String::from_iter(self.file().location.bytes().map(escape)));
        for (name, value) in [("main", Constant::Boolean(is_main)), ("url", Constant::text(&url))] {
            self.define(meta, Constant::text(name).into(), value.into());
        }
        meta
    }
}
