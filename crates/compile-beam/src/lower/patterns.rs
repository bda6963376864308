//! Matching bitstrings. A test that fails must leave the cursor where it was.

use mote_isa::beam::{Instruction as I, Native, Register, SegmentKind};
use mote_isa::beam::{MOST_LITERAL_BITS, MOST_UNSIGNED_BITS};
use num_bigint::BigInt;

use super::bitstrings::{Field, flags_of};
use super::builtins::Builtin;
use super::conditions::Relation;
use super::{Lowerer, Result};
use crate::ir::{Item, Label, Segment, Size, Value};
use crate::read::Operand::{self, Constant, List, Unsigned};
use crate::read::{Code, Op};
use crate::term::Term;

/// The most bits that one command of `bs_match` compares.
const MOST_COMPARED_BITS: usize = 64;

/// A step of `bs_match`.
enum Command {
    AtLeast {
        bits: usize,
        unit: usize,
    },
    Exactly(usize),
    Take(Field, Option<Register>),
    Rest(Register),
    /// Bits that must come next.
    Literal(Vec<bool>),
}

impl<'a> Lowerer<'a> {
    pub(super) fn lower_pattern(&mut self, op: &'a Op) -> Result<bool> {
        use Code::*;
        let kind = match op.code {
            BsGetInteger2 => SegmentKind::Integer,
            BsGetFloat2 => SegmentKind::Float,
            BsGetBinary2 => SegmentKind::Bits,
            BsGetUtf8 | BsSkipUtf8 => SegmentKind::Utf8,
            BsGetUtf16 | BsSkipUtf16 => SegmentKind::Utf16,
            BsGetUtf32 | BsSkipUtf32 => SegmentKind::Utf32,
            _ => SegmentKind::Skip,
        };
        let command = match (op.code, &op.operands[..]) {
            (
                BsGetInteger2 | BsGetFloat2 | BsGetBinary2,
                [_, _, _, size, Unsigned(unit), flags, to],
            ) => Command::Take(self.field_of(kind, flags, size, *unit)?, Some(self.register(to)?)),
            (BsSkipBits2, [_, _, size, Unsigned(unit), flags]) => {
                Command::Take(self.field_of(kind, flags, size, *unit)?, None)
            }
            (BsGetUtf8 | BsGetUtf16 | BsGetUtf32, [_, _, _, flags, to]) => {
                Command::Take(Field::whole(kind, flags_of(flags), 1), Some(self.register(to)?))
            }
            (BsSkipUtf8 | BsSkipUtf16 | BsSkipUtf32, [_, _, _, flags]) => {
                Command::Take(Field::whole(kind, flags_of(flags), 1), None)
            }
            (BsTestTail2, [_, _, Unsigned(bits)]) => Command::Exactly(*bits),
            (BsTestUnit, [_, _, Unsigned(unit)]) => Command::AtLeast { bits: 0, unit: *unit },
            (BsMatchString, [_, _, Unsigned(bits), Unsigned(offset)]) => {
                let bytes = self.module()?.string(*offset, bits.div_ceil(8))?;
                Command::Literal(
                    (0..*bits).map(|bit| bytes[bit / 8] << (bit % 8) >= 0x80).collect(),
                )
            }
            _ => return self.lower_cursor(op),
        };
        let (fail, cursor) = (self.on_fail(&op.operands[0]), self.input(&op.operands[1])?);
        self.command(cursor, &command, fail).map(|()| true)
    }

    fn lower_cursor(&mut self, op: &'a Op) -> Result<bool> {
        match (op.code, &op.operands[..]) {
            (Code::BsStartMatch4, [Constant(how), _, cursor, to]) if how.is_atom("resume") => {
                self.assign(self.register(to)?, &self.value(cursor)?)?;
            }
            (Code::BsStartMatch3, [fail, value, _, to])
            | (Code::BsStartMatch4, [fail, _, value, to]) => {
                let (value, fail) = (self.input(value)?, self.on_fail(fail));
                let (to, or) = (self.output(to)?, self.or(fail));
                self.emit(I::StartMatch { to, value, or });
            }
            (Code::BsGetTail, [cursor, to, _]) => {
                let cursor = self.input(cursor)?;
                self.command(cursor, &Command::Rest(self.register(to)?), None)?;
            }
            (Code::BsGetPosition, [cursor, to, _]) => {
                let (cursor, to) = (self.input(cursor)?, self.output(to)?);
                self.emit(I::Tell { to, cursor });
            }
            (Code::BsSetPosition, [cursor, position]) => {
                let (cursor, position) = (self.input(cursor)?, self.input(position)?);
                self.emit(I::Seek { cursor, position });
            }
            (Code::BsMatch, [fail, cursor, List(list)]) => {
                let (fail, cursor, commands) =
                    (self.on_fail(fail), self.input(cursor)?, self.commands(list)?);
                self.run_commands(cursor, &commands, fail)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn commands(&self, mut list: &[Operand]) -> Result<Vec<Command>> {
        let mut commands = Vec::new();
        while let [name, rest @ ..] = list {
            let Constant(Term::Atom(name)) = name else { return Err(self.malformed()) };
            let command;
            (command, list) = match (&**name, rest) {
                ("ensure_at_least", [Unsigned(bits), Unsigned(unit), rest @ ..]) => {
                    (Command::AtLeast { bits: *bits, unit: *unit }, rest)
                }
                ("ensure_exactly", [Unsigned(bits), rest @ ..]) => (Command::Exactly(*bits), rest),
                ("integer" | "binary", [_, flags, size, Unsigned(unit), to, rest @ ..]) => {
                    let kind =
                        if **name == *"binary" { SegmentKind::Bits } else { SegmentKind::Integer };
                    let field = self.field_of(kind, flags, size, *unit)?;
                    (Command::Take(field, Some(self.register(to)?)), rest)
                }
                ("skip", [bits, rest @ ..]) => (
                    Command::Take(self.field_of(SegmentKind::Skip, &Unsigned(0), bits, 1)?, None),
                    rest,
                ),
                ("get_tail", [_, _, to, rest @ ..]) => (Command::Rest(self.register(to)?), rest),
                ("=:=", [_, Unsigned(bits @ ..=MOST_COMPARED_BITS), value, rest @ ..]) => {
                    let value = self.value(value)?.constant().and_then(Term::as_integer);
                    let value: BigInt = value.ok_or_else(|| self.malformed())?;
                    (
                        Command::Literal((0..*bits as u64).rev().map(|it| value.bit(it)).collect()),
                        rest,
                    )
                }
                _ => return Err(self.malformed()),
            };
            match (commands.last_mut(), command) {
                // They may be the pieces of one test.
                (Some(Command::Literal(bits)), Command::Literal(more)) => bits.extend(more),
                (_, command) => commands.push(command),
            }
        }
        Ok(commands)
    }

    fn run_commands(
        &mut self,
        mut cursor: Register,
        mut commands: &[Command],
        fail: Option<Label>,
    ) -> Result {
        // A step checks its own length, so one that takes all that is asked for needs no test first.
        if let [Command::AtLeast { bits, unit: 1 }, first, ..] = commands {
            let taken = match first {
                Command::Take(field, _) => field.fixed_bits().map(usize::from),
                Command::Literal(literal) => Some(literal.len()),
                _ => None,
            };
            if taken == Some(*bits) {
                commands = &commands[1..];
            }
        }
        let overwrites = |command: &Command| matches!(command, Command::Take(_, Some(to)) | Command::Rest(to) if *to == cursor);
        if commands.iter().rev().skip(1).any(overwrites) {
            let copy = self.scratch()?;
            self.assign(copy, &std::mem::replace(&mut cursor, copy).into())?;
        }
        commands.iter().try_for_each(|it| self.scoped(|this| this.command(cursor, it, fail)))
    }

    fn command(&mut self, cursor: Register, command: &Command, fail: Option<Label>) -> Result {
        let instruction = match *command {
            Command::AtLeast { bits, unit } => match (bits.try_into(), unit.max(1).try_into()) {
                (Ok(bits), Ok(unit)) => I::HasBits { cursor, bits, unit, or: self.or(fail) },
                _ => return self.test_length(cursor, bits, Some(unit), fail),
            },
            Command::Exactly(bits) => match bits.try_into() {
                Ok(bits) => I::HasExactly { cursor, bits, or: self.or(fail) },
                _ => return self.test_length(cursor, bits, None, fail),
            },
            Command::Rest(to) => I::Rest { to: self.target(to)?, cursor },
            Command::Literal(ref bits) => return self.take_literal(cursor, bits, fail),
            Command::Take(ref field, to) => {
                let segment = self.segment(field)?;
                let to = match to {
                    Some(to) => self.target(to)?,
                    None => self.scratch()?,
                };
                let or = self.or(fail);
                match segment {
                    Segment {
                        kind: SegmentKind::Integer | SegmentKind::Skip,
                        size: Size::Fixed(bits @ 1..=MOST_UNSIGNED_BITS),
                        is_signed: false,
                        is_little,
                    } if !is_little || bits == 8 => {
                        I::TakeUnsigned { to, cursor, bits: bits as u8, or }
                    }
                    _ => I::Take { to, cursor, or, segment },
                }
            }
        };
        self.emit(instruction);
        Ok(())
    }

    /// Tests what is left by arithmetic, for numbers that an instruction cannot hold.
    fn test_length(
        &mut self,
        cursor: Register,
        bits: usize,
        unit: Option<usize>,
        fail: Option<Label>,
    ) -> Result {
        let Some(or) = fail else { return Ok(()) };
        let (left, zero) = (self.scratch()?, Value::from(Term::Small(0)));
        self.emit(I::Rest { to: left, cursor });
        self.native(left, Native::BitSize, &[left.into()], None)?;
        self.builtin(Builtin::Subtract, left, &[left.into(), Term::integer(bits).into()], None)?;
        if let Some(unit) = unit {
            self.compare(Relation::AtLeast, &left.into(), &zero, or)?;
            let right = self.near(&Term::integer(unit.max(1)).into())?;
            self.emit(I::Remainder { to: left, left, right });
        }
        self.compare(Relation::Same, &left.into(), &zero, or)
    }

    fn take_literal(&mut self, cursor: Register, bits: &[bool], mut fail: Option<Label>) -> Result {
        let pieces = bits.chunks(MOST_LITERAL_BITS);
        if let (2.., Some(to)) = (pieces.len(), fail) {
            let (position, undo) = (self.scratch()?, self.body.new_label());
            self.emit(I::Tell { to: position, cursor });
            self.stubs.push(Item::Label(undo));
            self.stubs.extend([I::Seek { cursor, position }, I::Jump { to }].map(Item::from));
            fail = Some(undo);
        }
        for piece in pieces {
            let byte =
                |bits: &[bool]| (0..).zip(bits).map(|(at, &bit)| u8::from(bit) << (7 - at)).sum();
            let bytes: Vec<u8> = piece.chunks(8).map(byte).collect();
            let or = self.or(fail);
            self.emit(I::TakeLiteral { cursor, bits: Term::bits(&bytes, piece.len()), or });
        }
        Ok(())
    }
}
