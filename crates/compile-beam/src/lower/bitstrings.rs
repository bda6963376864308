//! Building bitstrings.

use mote_isa::beam::{Instruction as I, Register, SegmentKind};

use super::data::MOST_FAR;
use super::{Lowerer, Result, X0, is_far};
use crate::ir::{Label, MOST_LIST, Segment, Size, Value};
use crate::read::Operand::{self, Constant, List, Unsigned};
use crate::read::{Code, Op};
use crate::term::Term;

// The bits of a segment's flags. Every chip that Mote runs on is little-endian.
const LITTLE: usize = 0x02;
const SIGNED: usize = 0x04;
const NATIVE: usize = 0x10;

/// The most segments in an instruction, if each is as long as can be.
const MOST_SEGMENTS: usize = MOST_LIST / 7;

/// A segment whose size may not yet be in a form that an instruction can hold.
#[derive(Clone, Debug)]
pub struct Field {
    pub kind: SegmentKind,
    pub flags: usize,
    /// Without one, it is all that there is.
    pub size: Option<Value>,
    pub unit: usize,
}

impl Field {
    pub fn whole(kind: SegmentKind, flags: usize, unit: usize) -> Field {
        Field { kind, flags, size: None, unit }
    }

    pub fn fixed_bits(&self) -> Option<u16> {
        let Some(Value::Constant(Term::Small(size))) = self.size else { return None };
        usize::try_from(size).ok()?.checked_mul(self.unit)?.try_into().ok()
    }

    fn needs_scratch(&self) -> bool {
        let is_awkward = |size: &Value| size.constant().is_some() || is_far(size);
        self.fixed_bits().is_none() && self.size.as_ref().is_some_and(is_awkward)
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn lower_bitstring(&mut self, op: &'a Op) -> Result<bool> {
        match (op.code, &op.operands[..]) {
            (Code::BsInitWritable, []) => self.assign(X0, &Term::binary(&[]).into())?,
            (Code::BsCreateBin, [fail, _, _, _, to, List(list)]) => {
                let (segments, []) = list.as_chunks() else { return Ok(false) };
                let parts: Result<Vec<_>> = segments.iter().map(|it| self.part(it)).collect();
                let appends = matches!(list.first(), Some(Constant(kind))
                    if kind.is_atom("append") || kind.is_atom("private_append"));
                let on_fail = self.on_fail(fail);
                self.build(self.register(to)?, appends, &parts?, on_fail)?;
            }
            // These work out a size for the instructions below, which do without.
            (Code::BsAdd | Code::BsUtf8Size | Code::BsUtf16Size, [.., to]) => {
                self.assign(self.register(to)?, &Term::Small(0).into())?;
            }
            (Code::BsInit2 | Code::BsInitBits, [fail, .., to]) => self.gather(fail, None, to)?,
            (Code::BsAppend | Code::BsPrivateAppend, [fail, .., Unsigned(unit), first, _, to]) => {
                let first = (Field::whole(SegmentKind::Bits, 0, *unit), self.value(first)?);
                self.gather(fail, Some(first), to)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn part(&self, segment: &[Operand; 6]) -> Result<(Field, Value)> {
        let [Constant(Term::Atom(kind)), _, Unsigned(unit), flags, value, size] = segment else {
            return Err(self.malformed());
        };
        let kind = match (&**kind, value, size) {
            ("string", Unsigned(offset), Constant(Term::Small(length @ 0..))) => {
                return self.string(*offset, *length as usize);
            }
            ("append" | "private_append", ..) => {
                return Ok((Field::whole(SegmentKind::Bits, 0, *unit), self.value(value)?));
            }
            ("integer", ..) => SegmentKind::Integer,
            ("float", ..) => SegmentKind::Float,
            ("binary", ..) => SegmentKind::Bits,
            ("utf8", ..) => SegmentKind::Utf8,
            ("utf16", ..) => SegmentKind::Utf16,
            ("utf32", ..) => SegmentKind::Utf32,
            _ => return Err(self.malformed()),
        };
        Ok((self.field_of(kind, flags, size, *unit)?, self.value(value)?))
    }

    fn string(&self, offset: usize, length: usize) -> Result<(Field, Value)> {
        Ok(match self.module()?.string(offset, length)? {
            &[byte] => {
                let size = Some(Term::Small(8).into());
                let field = Field { kind: SegmentKind::Integer, flags: 0, size, unit: 1 };
                (field, Term::Small(byte.into()).into())
            }
            bytes => (Field::whole(SegmentKind::Bits, 0, 8), Term::binary(bytes).into()),
        })
    }

    /// Before `bs_create_bin`, each segment was an instruction after one that made the room.
    fn gather(&mut self, fail: &Operand, first: Option<(Field, Value)>, to: &Operand) -> Result {
        use SegmentKind::*;
        let (appends, mut parts) = (first.is_some(), Vec::from_iter(first));
        while let Some((op, rest)) = self.rest.split_first() {
            let kind = match op.code {
                Code::BsPutInteger => Integer,
                Code::BsPutFloat => Float,
                Code::BsPutBinary | Code::BsPutString | Code::Line => Bits,
                Code::BsPutUtf8 => Utf8,
                Code::BsPutUtf16 => Utf16,
                Code::BsPutUtf32 => Utf32,
                _ => break,
            };
            self.rest = rest;
            parts.push(match &op.operands[..] {
                [Unsigned(length), Unsigned(offset)] => self.string(*offset, *length)?,
                [_, size, Unsigned(unit), flags, value] => {
                    (self.field_of(kind, flags, size, *unit)?, self.value(value)?)
                }
                [_, flags, value] => (Field::whole(kind, flags_of(flags), 1), self.value(value)?),
                [_line] => continue,
                _ => return Err(self.malformed()),
            });
        }
        let on_fail = self.on_fail(fail);
        self.build(self.register(to)?, appends, &parts, on_fail)
    }

    /// What one instruction cannot hold is appended by further ones.
    fn build(
        &mut self,
        to: Register,
        appends: bool,
        mut parts: &[(Field, Value)],
        on_fail: Option<Label>,
    ) -> Result {
        let mut partial = None;
        loop {
            let mut scratch = 0;
            let fitting = parts.iter().take(MOST_SEGMENTS - 1).take_while(|(field, value)| {
                scratch += usize::from(field.needs_scratch()) + usize::from(is_far(value));
                scratch <= MOST_FAR
            });
            let (group, rest) = parts.split_at(fitting.count());
            let before =
                partial.map(|it: Register| (Field::whole(SegmentKind::Bits, 0, 1), it.into()));
            let next = match (rest, partial) {
                ([], _) => to,
                (_, Some(partial)) => partial,
                (_, None) => *partial.insert(self.scratch()?),
            };
            self.scoped(|this| {
                let mut segments = Vec::new();
                for (field, value) in before.iter().chain(group) {
                    segments.push((this.segment(field)?, this.source(value)?));
                }
                let to = this.target(next)?;
                let instruction = match appends || before.is_some() {
                    true => I::Append { to, segments },
                    false => I::Build { to, segments },
                };
                this.emit_guarded(instruction, on_fail);
                Ok(())
            })?;
            if rest.is_empty() {
                return Ok(());
            }
            parts = rest;
        }
    }

    pub(super) fn field_of(
        &self,
        kind: SegmentKind,
        flags: &Operand,
        size: &Operand,
        unit: usize,
    ) -> Result<Field> {
        use SegmentKind::*;
        let size = match (kind, size) {
            (Utf8 | Utf16 | Utf32, _) => None,
            (Bits | Skip, Constant(size)) if size.is_atom("all") => None,
            _ => Some(self.value(size)?),
        };
        Ok(Field { kind, flags: flags_of(flags), size, unit })
    }

    pub(super) fn segment(&mut self, field: &Field) -> Result<Segment> {
        let unit = u16::try_from(field.unit.max(1)).map_err(|_| self.malformed())?;
        let size = match (field.fixed_bits(), &field.size) {
            (Some(bits), _) => Size::Fixed(bits),
            (None, Some(size)) => Size::Variable { register: self.near(size)?, unit },
            (None, None) => Size::Whole { unit },
        };
        let (is_little, is_signed) =
            (field.flags & (LITTLE | NATIVE) != 0, field.flags & SIGNED != 0);
        Ok(Segment { kind: field.kind, is_little, is_signed, size })
    }
}

/// They are bits in the older instructions, and a list of atoms in the newer.
pub fn flags_of(operand: &Operand) -> usize {
    let bit = |flag: &Term| match flag.as_atom().map(|atom| &**atom) {
        Some("little") => LITTLE,
        Some("signed") => SIGNED,
        Some("native") => NATIVE,
        _ => 0,
    };
    match operand {
        Unsigned(bits) => *bits,
        Constant(list) => list.elements().iter().fold(0, |bits, flag| bits | bit(flag)),
        _ => 0,
    }
}
