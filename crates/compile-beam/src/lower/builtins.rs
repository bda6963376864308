//! The functions that become instructions or natives where they are called.

use std::sync::LazyLock;

use mote_isa::beam::{Instruction as I, Native, Register, Types};

use super::conditions::Relation;
use super::{Lowerer, Result, is_near};
use crate::Map;
use crate::ir::{Instruction, Label, Value};
use crate::term::{Mfa, Term};

/// Makes an instruction from where its result goes, and its two inputs.
type Operator = fn(Register, Register, Register) -> Instruction;

#[derive(Clone, Copy, Debug)]
pub enum Builtin {
    Native(Native),
    Add,
    Subtract,
    Multiply,
    And,
    Operator(Operator),
    Compare(Relation),
    Is(Types),
    /// Gives the first argument if it has this relation to the second, and otherwise the second.
    Choose(Relation),
    Error,
    /// Raises an exception of this class.
    Raise(&'static str),
    Send,
}

/// Whether a function has no code of its own to link.
pub fn is_inline(name: &Mfa) -> bool {
    builtin(name).is_some() || name.parts() == ("erlang", "apply", 2)
}

pub fn builtin(name: &Mfa) -> Option<Builtin> {
    static NATIVES: LazyLock<Map<(&str, &str, u8), Native>> = LazyLock::new(|| {
        Native::ALL.iter().map(|&it| ((it.name().0, it.name().1, it.arity()), it)).collect()
    });
    let natives: &Map<(&str, &str, u8), Native> = &NATIVES;
    let native = || natives.get(&name.parts()).copied().map(Builtin::Native);
    if *name.module != *"erlang" {
        return native();
    }
    Some(match (&*name.name, name.arity) {
        ("+", 2) => Builtin::Add,
        ("-", 2) => Builtin::Subtract,
        ("*", 2) => Builtin::Multiply,
        ("band", 2) => Builtin::And,
        ("div", 2) => Builtin::Operator(|to, left, right| I::Divide { to, left, right }),
        ("rem", 2) => Builtin::Operator(|to, left, right| I::Remainder { to, left, right }),
        ("bor", 2) => Builtin::Operator(|to, left, right| I::Or { to, left, right }),
        ("bxor", 2) => Builtin::Operator(|to, left, right| I::Xor { to, left, right }),
        ("bsl", 2) => Builtin::Operator(|to, left, right| I::ShiftLeft { to, left, right }),
        ("bsr", 2) => Builtin::Operator(|to, left, right| I::ShiftRight { to, left, right }),
        ("=:=", 2) => Builtin::Compare(Relation::Same),
        ("=/=", 2) => Builtin::Compare(Relation::NotSame),
        ("==", 2) => Builtin::Compare(Relation::Equal),
        ("/=", 2) => Builtin::Compare(Relation::NotEqual),
        ("<", 2) => Builtin::Compare(Relation::Less),
        ("=<", 2) => Builtin::Compare(Relation::AtMost),
        (">", 2) => Builtin::Compare(Relation::Greater),
        (">=", 2) => Builtin::Compare(Relation::AtLeast),
        ("min", 2) => Builtin::Choose(Relation::AtMost),
        ("max", 2) => Builtin::Choose(Relation::AtLeast),
        ("is_atom", 1) => Builtin::Is(Types::ATOM),
        ("is_binary", 1) => Builtin::Is(Types::BINARY),
        ("is_bitstring", 1) => Builtin::Is(Types::BITSTRING),
        ("is_boolean", 1) => Builtin::Is(Types::BOOLEAN),
        ("is_float", 1) => Builtin::Is(Types::FLOAT),
        ("is_function", 1) => Builtin::Is(Types::FUN),
        ("is_integer", 1) => Builtin::Is(Types::INTEGER),
        ("is_list", 1) => Builtin::Is(Types::LIST),
        ("is_map", 1) => Builtin::Is(Types::MAP),
        ("is_number", 1) => Builtin::Is(Types::NUMBER),
        ("is_pid", 1) => Builtin::Is(Types::PID),
        ("is_port" | "is_record", 1) => Builtin::Is(Types::empty()),
        ("is_reference", 1) => Builtin::Is(Types::REFERENCE),
        ("is_tuple", 1) => Builtin::Is(Types::TUPLE),
        ("error" | "nif_error", 1) => Builtin::Error,
        ("error", 2 | 3) | ("nif_error", 2) => Builtin::Raise("error"),
        ("exit", 1) => Builtin::Raise("exit"),
        ("throw", 1) => Builtin::Raise("throw"),
        ("!" | "send", 2) => Builtin::Send,
        _ => return native(),
    })
}

impl Lowerer<'_> {
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        to: Register,
        arguments: &[Value],
        on_fail: Option<Label>,
    ) -> Result {
        match (builtin, arguments) {
            (Builtin::Native(native), _) => self.native(to, native, arguments, on_fail)?,
            (Builtin::Compare(relation), [left, right]) => {
                let results = [true, false].map(|it| Term::boolean(it).into());
                self.choose(to, arguments, results, |this, or| {
                    this.compare(relation, left, right, or)
                })?;
            }
            (Builtin::Is(types), [value]) => {
                let results = [true, false].map(|it| Term::boolean(it).into());
                self.choose(to, arguments, results, |this, or| this.is_type(value, types, or))?;
            }
            (Builtin::Choose(relation), [left, right]) => {
                let results = [left.clone(), right.clone()];
                self.choose(to, arguments, results, |this, or| {
                    this.compare(relation, left, right, or)
                })?;
            }
            (Builtin::Error, [reason]) => {
                let reason = self.near(reason)?;
                self.emit(I::Error { reason });
            }
            (Builtin::Raise(class), [reason, rest @ ..]) => {
                // Anything but a list leaves the arguments out of the trace.
                let shown = rest.first().cloned().unwrap_or(Term::atom(class).into());
                self.native(
                    to,
                    Native::Raise,
                    &[Term::atom(class).into(), reason.clone(), shown],
                    None,
                )?;
                self.end();
            }
            (Builtin::Send, _) => self.emit(I::Send {}),
            (_, [left, right]) => self.arithmetic(builtin, to, left, right, on_fail)?,
            _ => return Err(self.malformed()),
        }
        Ok(())
    }

    pub(super) fn native(
        &mut self,
        to: Register,
        native: Native,
        arguments: &[Value],
        on_fail: Option<Label>,
    ) -> Result {
        self.scoped(|this| {
            let (arguments, to) = (this.sources(arguments)?, this.target(to)?);
            this.emit_guarded(I::CallNative { to, native, arguments }, on_fail);
            Ok(())
        })
    }

    fn arithmetic(
        &mut self,
        builtin: Builtin,
        to: Register,
        left: &Value,
        right: &Value,
        on_fail: Option<Label>,
    ) -> Result {
        type Short = fn(Register, Register, i16) -> Instruction;
        let short = |value: &Value| value.constant()?.as_short();
        let either = short(right).map(|int| (left, int)).or(short(left).map(|int| (right, int)));
        let add: Short = |to, left, right| I::AddInt { to, left, right };
        let (long, short): (Operator, Option<(Short, _)>) = match builtin {
            Builtin::Add => (|to, left, right| I::Add { to, left, right }, Some(add).zip(either)),
            Builtin::Subtract => (
                |to, left, right| I::Subtract { to, left, right },
                // Adding zero would lose the sign of -0.0.
                short(right)
                    .and_then(i16::checked_neg)
                    .filter(|&int| int != 0)
                    .map(|int| (add, (left, int))),
            ),
            Builtin::Multiply => (
                |to, left, right| I::Multiply { to, left, right },
                Some::<Short>(|to, left, right| I::MultiplyInt { to, left, right }).zip(either),
            ),
            Builtin::And => (
                |to, left, right| I::And { to, left, right },
                Some::<Short>(|to, left, right| I::AndInt { to, left, right }).zip(either),
            ),
            Builtin::Operator(operator) => (operator, None),
            _ => return Err(self.malformed()),
        };
        let instruction = match short {
            Some((make, (value, int))) => {
                let value = self.near(value)?;
                make(self.target(to)?, value, int)
            }
            None => {
                let (left, right) = (self.near(left)?, self.near(right)?);
                long(self.target(to)?, left, right)
            }
        };
        self.emit_guarded(instruction, on_fail);
        Ok(())
    }

    /// Gives the first result if a test of the inputs holds, and otherwise the second.
    fn choose(
        &mut self,
        to: Register,
        inputs: &[Value],
        [holds, fails]: [Value; 2],
        test: impl FnOnce(&mut Self, Label) -> Result,
    ) -> Result {
        let is_free = is_near(to) && (!inputs.contains(&to.into()) || fails == to.into());
        let (result, end) = (if is_free { to } else { self.scratch()? }, self.body.new_label());
        self.assign(result, &fails)?;
        test(self, end)?;
        self.assign(result, &holds)?;
        self.place(end);
        self.assign(to, &result.into())
    }
}
