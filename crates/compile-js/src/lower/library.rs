//! What only the engine's own library may do.

use mote_isa::js::Instruction::*;
use mote_isa::js::{Flags, Prologue, Types, frame};
use oxc::ast::ast::*;

use super::calls::Arguments;
use super::conditions::Test;
use super::literals::Item;
use super::{Lowering, Output, Value};
use crate::optimize::{Goal, Lowered, inline_calls, optimize};
use crate::scopes::Storage;
use crate::{Error, Library, short};

/// A function of `mote:natives` that is an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    IsObject,
    Call,
    Apply,
    Construct,
    ToKey,
    CreateProperty,
    Append,
    Next,
}

impl Intrinsic {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "isObject" => Intrinsic::IsObject,
            "call" => Intrinsic::Call,
            "apply" => Intrinsic::Apply,
            "construct" => Intrinsic::Construct,
            "toKey" => Intrinsic::ToKey,
            "createProperty" => Intrinsic::CreateProperty,
            "append" => Intrinsic::Append,
            "next" => Intrinsic::Next,
            _ => return None,
        })
    }
}

pub const ANY_OBJECT: Types = Types::OBJECT.union(Types::FUNCTION);

/// The directive of a function that is to be compact, whatever its file.
const RARE: &str = "rare";

impl<'a> Lowering<'_, 'a> {
    pub(super) fn is_library(&self) -> bool {
        self.program.library.is_some()
    }

    /// Whether size matters and speed does not.
    pub(super) fn is_compact(&self) -> bool {
        self.is_rare || self.program.library.is_some_and(|it| (it.is_compact)(&self.file().name))
    }

    fn library_callee(&self, call: &CallExpression) -> Option<Storage> {
        let Expression::Identifier(name) = &call.callee else { return None };
        let binding = self
            .program
            .library
            .and_then(|_| self.scopes.lookup(self.scope, &name.name).binding)?;
        Some(self.scopes.bindings[binding].storage).filter(|_| !call.optional)
    }

    pub(super) fn intrinsic_test(&mut self, call: &'a CallExpression<'a>) -> Option<Test> {
        let (Storage::Intrinsic(Intrinsic::IsObject), [argument]) =
            (self.library_callee(call)?, &call.arguments[..])
        else {
            return None;
        };
        Some(Test::has_type(self.register(argument.as_expression()?), ANY_OBJECT))
    }

    pub(super) fn library_call(&mut self, call: &'a CallExpression<'a>) -> Option<Value> {
        let callee = self.library_callee(call)?;
        if matches!(callee, Storage::Register | Storage::Slot(_))
            || call.arguments.iter().any(Argument::is_spread)
        {
            return None;
        }
        let to = self.code.new_register();
        let Arguments::Listed(arguments) = self.arguments(call.arguments.iter().map(Item::from))
        else {
            return Some(self.unsupported(call.span));
        };
        let instruction = match callee {
            Storage::Global(binding) => CallLibrary { to, binding, arguments },
            Storage::Native(native) => CallNative { to, native, arguments },
            Storage::Intrinsic(intrinsic) => match (intrinsic, &arguments[..]) {
                (Intrinsic::IsObject, &[value]) => IsType { to, value, types: ANY_OBJECT },
                (Intrinsic::Call, &[callee, this, ref rest @ ..]) => {
                    CallWith { to, callee, this, arguments: rest.to_vec() }
                }
                (Intrinsic::Apply, &[callee, this, array]) => Apply { to, callee, this, array },
                (Intrinsic::Construct, &[callee, new_target, array]) => {
                    Construct { to, callee, new_target, array }
                }
                (Intrinsic::ToKey, &[value]) => ToKey { to, value },
                (Intrinsic::CreateProperty, &[object, key, value]) => {
                    DefineKeyed { object, key, value }
                }
                (Intrinsic::Append, &[array, value]) => Append { array, value },
                (Intrinsic::Next, &[iteration]) => Next { to, iteration },
                _ => {
                    self.fail(
                        Error::syntax("This native takes another number of arguments"),
                        call.span,
                    );
                    return Some(Value::UNDEFINED);
                }
            },
            Storage::Register | Storage::Slot(_) | Storage::Outward | Storage::Builtin { .. } => {
                return None;
            }
        };
        let has_result = !matches!(instruction, DefineKeyed { .. } | Append { .. });
        self.emit(instruction);
        Some(if has_result { to.into() } else { Value::UNDEFINED })
    }

    /// For the function that is being lowered, where the others apply to one that is about to be.
    pub(super) fn note_rarity(&mut self, directives: &[Directive]) {
        self.is_rare = self.is_library() && directives.iter().any(|it| it.directive == RARE);
    }

    pub(super) fn apply_directives(&mut self, directives: &[Directive], prologue: &mut Prologue) {
        let Some(library) = self.program.library else { return };
        for Directive { directive, span, .. } in directives {
            if directive == "own this" {
                prologue.flags |= Flags::DERIVED | Flags::CONSTRUCTOR;
            } else if let Some(shortcut) =
                directive.strip_prefix("shortcut ").and_then(library.shortcut)
            {
                prologue.shortcut = shortcut;
            } else if directive != "use strict" && directive != RARE {
                self.fail(Error::syntax("The engine knows no such directive or shortcut"), *span);
            }
        }
    }

    /// Fills the slots of the exports whose bindings live in other slots.
    pub(super) fn copy_exports(&mut self) {
        for (global, &binding) in (0..).zip(self.program.exports) {
            if self.scopes.bindings[binding].storage != Storage::Global(global) {
                let value = self.load(binding);
                self.emit(InitGlobal { global, value });
            }
        }
    }
}

impl Output {
    /// Optimises the functions that have waited, and adds them to the package.
    pub(super) fn add_library(&mut self, library: &Library) -> Result<(), Error> {
        inline_calls(&mut self.waiting, library.called_once)?;
        let count = self.waiting.len();
        for (index, Lowered { code, goal }) in self.waiting.iter_mut().enumerate() {
            // The top-level code is long, and is dropped.
            optimize(code, if index + 1 == count { Goal::Speed } else { *goal })?;
            if *goal == Goal::Speed {
                short::shorten(code);
            }
            self.writer.compact.push(*goal == Goal::Size);
            if code.prologue.frame_size > frame::FIRST_CONSTANT {
                return Err(Error::limit("A frame of the library is too large"));
            }
            self.writer.add_function(code)?;
        }
        Ok(())
    }
}
