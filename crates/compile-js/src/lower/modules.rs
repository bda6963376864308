//! What ties the files of a program together as it runs.
//!
//! Usually the order of the ES modules is known, and their code is simply part of the entry
//! function, or a function that it calls if other entries run it too. Otherwise each is a function,
//! with a record through which the library runs it. A CommonJS file is always a function.

use mote_isa::js::Helper;
use mote_isa::js::Instruction::*;
use oxc::ast::ast::ImportExpression;
use oxc::span::Span;

use super::functions::{FunctionName, Role, prologue};
use super::linkage::{Piece, Plan};
use super::{Lowering, Value};
use crate::Error;
use crate::constant::Constant;
use crate::ir::Register;
use crate::modules::{File, FileId, Format, Method, NATIVE_SCHEME, REQUIRED_EXPORT};
use crate::scopes::COMMONJS_NAMES;

impl<'l, 'a> Lowering<'l, 'a> {
    pub(super) fn file(&self) -> &'l File<'a> {
        &self.program.files.all[self.position.file]
    }

    pub(super) fn record(&mut self, file: FileId) -> Register {
        let global = self.output.linkage.records[&file];
        self.compute(|to| GetGlobal { to, global })
    }

    /// A closure of a function that is in the package once, however many others make closures of it.
    pub(super) fn piece(&mut self, piece: Piece, lower: impl FnOnce(&mut Self) -> u16) -> Register {
        let key = (self.position.file, piece);
        let function = self.output.linkage.pieces.get(&key).copied().unwrap_or_else(|| lower(self));
        self.output.linkage.pieces.insert(key, function);
        self.new_closure(function, false)
    }

    /// The same, for code that runs in the top-level scope of the file in hand.
    pub(super) fn top_level_piece(
        &mut self,
        piece: Piece,
        parameters: usize,
        body: impl FnOnce(&mut Lowering<'_, 'a>),
    ) -> Register {
        self.piece(piece, |this| {
            let (scope, prologue) =
                (this.scopes.top(this.position.file), prologue(Role::Method, parameters, false));
            let mut own = Lowering::new(this.program, this.output, scope, prologue);
            body(&mut own);
            own.finish()
        })
    }

    pub(super) fn make_records(&mut self, plan: &Plan) {
        let files = self.program.files;
        let waiting = plan.is_dynamic.then(|| self.array(Vec::new()));
        let has_record = |id: &&FileId| plan.has_record(&files.all[**id]);
        for &id in &plan.entry.order {
            self.go_to(id);
            if let Some(&global) = self.output.linkage.metas.get(&id) {
                let value = self.new_import_meta(plan.is_main && plan.entry.roots.contains(&id));
                self.emit(InitGlobal { global, value });
            }
            if !has_record(&&id) {
                continue;
            }
            let value = match waiting.filter(|_| self.file().is_module()) {
                Some(waiting) => {
                    let body = self.module_function();
                    let awaits = self.copy(Constant::Boolean(self.program.awaits(id)));
                    let namespace = match plan.entry.namespaces.contains(&id) {
                        true => self.namespace_object(id),
                        false => self.copy(Constant::Undefined),
                    };
                    self.call_helper(Helper::NewModule, &[body, awaits, namespace, waiting])
                }
                None => {
                    let body = self.commonjs_function();
                    self.compute(|to| NewArray { to, items: vec![body] })
                }
            };
            self.emit(InitGlobal { global: self.output.linkage.records[&id], value });
        }
        for &id in plan.entry.order.iter().filter(|_| plan.is_dynamic) {
            for &dependency in files.all[id].dependencies.iter().flatten().filter(has_record) {
                let records = [self.record(id), self.record(dependency)];
                self.call_helper(Helper::AddDependency, &records);
            }
        }
    }

    /// Undefined if nothing uses it.
    fn namespace_object(&mut self, file: FileId) -> Register {
        let binding = match self.program.files.all[file].format {
            Format::Native => self.scopes.own(self.scopes.top(file), "default"),
            _ => self.program.namespaces.iter().find(|it| it.file == file).map(|it| it.binding),
        };
        match binding {
            Some(binding) => self.load(binding),
            None => self.copy(Constant::Undefined),
        }
    }

    /// Asks the firmware for what is imported of the native module in hand.
    pub(super) fn bind_native_exports(&mut self) {
        let file = self.file();
        let module = &file.name[NATIVE_SCHEME.len()..];
        self.output.writer.natives.insert(module.to_owned());
        for &name in file.record.exports.keys() {
            let export = if name == "default" { Constant::Undefined } else { Constant::text(name) };
            let arguments = [Constant::text(module), export].map(|it| self.copy(it));
            let value = self.call_helper(Helper::NativeExport, &arguments);
            self.initialize(self.binding(name), value);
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

    pub(super) fn module_function(&mut self) -> Register {
        self.top_level_piece(Piece::Body, 0, |own| {
            let body = |own: &mut Lowering| {
                own.module_code();
                own.return_value(Value::UNDEFINED);
            };
            if own.function().awaits { own.asynchronously(true, body) } else { body(own) }
        })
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
        let body = |this: &mut Lowering| {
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
        };
        self.piece(Piece::Body, |this| {
            this.function_of_scope(this.scope, Span::empty(0), prologue, &name, body)
        })
    }

    fn require_function(&mut self) -> Register {
        let require = self.finder(Method::Require);
        if self.program.files.roots.contains(&self.position.file) {
            self.define(require, Constant::text("main").into(), Register::incoming(1).into());
        }
        require
    }

    /// The file's `require`, or the function that gives its `import()` the record for a specifier.
    /// That one is also told whether JSON is wanted.
    fn finder(&mut self, method: Method) -> Register {
        self.top_level_piece(Piece::Finder(method), 2, |own| own.find_link(method))
    }

    fn find_link(&mut self, method: Method) {
        let files = self.program.files;
        let (specifier, wants_json) = (Register::incoming(0), Register::incoming(1));
        for link in self.file().links.iter().filter(|link| link.method == method) {
            let (found, next) = (self.label(), self.label());
            self.jump_if_same(specifier, Constant::text(link.specifier).into(), found);
            self.jump(next);
            self.bind(found);
            let value = match link.target {
                Ok(target) if method == Method::Import => {
                    if !files.is_json(target) {
                        self.emit(JumpIf { value: wants_json, target: next });
                    }
                    if files.all[target].is_supplied() {
                        // A record without a body has nothing to run.
                        let [none, namespace] =
                            [self.copy(Constant::Undefined), self.namespace_object(target)];
                        self.call_helper(Helper::NewModule, &[none, none, namespace])
                    } else {
                        self.record(target)
                    }
                }
                Ok(target) if files.all[target].is_supplied() => self.namespace_object(target),
                Ok(target) => {
                    let is_module = files.all[target].is_module();
                    let helper =
                        if is_module { Helper::RequireModule } else { Helper::RequireCommonJs };
                    let record = self.record(target);
                    let exports = self.call_helper(helper, &[record]);
                    if files.all[target].record.exports.contains_key(REQUIRED_EXPORT) {
                        let member = self.member(Constant::text(REQUIRED_EXPORT).into());
                        self.get(exports, member)
                    } else {
                        exports
                    }
                }
                Err(ref error) => {
                    let (is_syntax, message) = error.for_run_time();
                    let reason = [Constant::text(&message), Constant::Boolean(is_syntax)];
                    let [message, is_syntax] = reason.map(|it| self.copy(it));
                    self.call_helper(Helper::ThrowUnbundled, &[specifier, message, is_syntax])
                }
            };
            self.emit(Return { value });
            self.bind(next);
        }
        let value = self.call_helper(Helper::ThrowUnbundled, &[specifier]);
        self.emit(Return { value });
    }

    pub(super) fn import_call(&mut self, it: &'a ImportExpression<'a>) -> Register {
        if let Some(export) = self.line_import(it) {
            return export;
        }
        let specifier = self.register(&it.source);
        let options = it.options.as_ref().map_or(Value::UNDEFINED, |options| self.value(options));
        let (options, finder) = (self.in_register(options), self.finder(Method::Import));
        self.at(it.span);
        self.call_helper(Helper::ImportModule, &[finder, specifier, options])
    }

    pub(super) fn import_meta(&mut self, span: Span) -> Value {
        let Some(&global) = self.output.linkage.metas.get(&self.position.file) else {
            // A REPL's line is parsed as a module, but is none.
            self.fail(Error::syntax("A line has no import.meta"), span);
            return Value::UNDEFINED;
        };
        self.compute(|to| GetGlobal { to, global }).into()
    }

    fn new_import_meta(&mut self, is_main: bool) -> Register {
        let meta = self.compute(|to| NewObject { to, capacity: 2 });
        let null = self.copy(Constant::Null);
        self.call_helper(Helper::SetLiteralPrototype, &[meta, null]);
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
