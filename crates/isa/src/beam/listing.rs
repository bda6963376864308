//! The disassembler. It reads any unit, verified or not.

use core::fmt::{self, Display, Formatter, Write};

use mote_heap::{Header, Layout, Word};
use mote_package::Key;

use super::term::{LITERALS, NIL, PAIR, TEXT, class, kind};
use super::{Case, Constant, Decoded, Kind, Native, Opcode, Register};
use super::{Segment, Size, Source, Types, Unit};
use crate::listing;

/// How much of a literal is shown.
const MOST_DEPTH: usize = 3;
const MOST_ITEMS: usize = 8;
const MOST_CHARACTERS: usize = 60;

/// Displays a unit's functions. Labels are offsets in the code section, as in the verifier's errors.
#[derive(Clone, Copy, Debug)]
pub struct Listing<'a>(pub &'a Unit<'a>);

/// Displays the atom that a key stands for, in quotes if Erlang would need them.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a>(pub &'a Unit<'a>, pub Key);

impl Display for Listing<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let functions = (0..).map_while(|index| Some((index, self.0.function(index)?)));
        for (index, function) in functions {
            if index > 0 {
                writeln!(out)?;
            }
            write!(out, "function {index} ")?;
            self.function(out, index)?;
            writeln!(out, ": registers {}, slots {}", function.registers, function.slots)?;
            self.body(out, index)?;
        }
        Ok(())
    }
}

impl Listing<'_> {
    fn function(self, out: &mut Formatter<'_>, index: usize) -> fmt::Result {
        let Some(it) = self.0.function(index) else { return write!(out, "function {index}") };
        write!(out, "{}:{}/{}", Name(self.0, it.module), Name(self.0, it.name), it.arity)
    }

    fn body(self, out: &mut Formatter<'_>, index: usize) -> fmt::Result {
        let body = self.0.body(index).unwrap_or_default();
        listing::lines(out, self.0.code, body, |out, it, at| self.instruction(out, it, at.end))
    }

    fn instruction(self, out: &mut Formatter<'_>, it: Decoded<'_>, end: u32) -> fmt::Result {
        out.write_str(it.opcode.name())?;
        for (position, (kind, value)) in it.operands().enumerate() {
            out.write_str(if position == 0 { " " } else { ", " })?;
            match kind {
                Kind::Out | Kind::In => Register::from_byte(value as u8).fmt(out),
                Kind::Far => Register::from_far(value as u16).fmt(out),
                Kind::Label | Kind::Jump | Kind::FarJump => {
                    write!(out, "@{}", end.wrapping_add_signed(value))
                }
                Kind::Atom => Name(self.0, Key(value as u16)).fmt(out),
                Kind::Constant => self.constant(out, value as u16),
                Kind::Function => self.function(out, value as usize),
                Kind::Types => {
                    bitflags::parser::to_writer(&Types::from_bits_retain(value as u16), &mut *out)
                }
                Kind::Native if let Some(native) = Native::ALL.get(value as usize) => {
                    write!(out, "{}:{}", native.name().0, native.name().1)
                }
                Kind::Sources | Kind::Cases | Kind::Segments | Kind::Pattern => {
                    self.list(out, it, kind, end)
                }
                Kind::Native | Kind::Slots | Kind::Byte | Kind::Count | Kind::Int => value.fmt(out),
            }?;
        }
        Ok(())
    }

    fn list(self, out: &mut Formatter<'_>, it: Decoded<'_>, kind: Kind, end: u32) -> fmt::Result {
        let mut list = it.list;
        out.write_char('[')?;
        while !list.is_empty() {
            if list.len() < it.list.len() {
                out.write_str(", ")?;
            }
            match self.item(out, &mut list, kind, (it.opcode, end)) {
                Some(written) => written?,
                None => return out.write_str("(malformed)]"),
            }
        }
        out.write_char(']')
    }

    fn item(
        self,
        out: &mut Formatter<'_>,
        list: &mut &[u8],
        kind: Kind,
        (opcode, end): (Opcode, u32),
    ) -> Option<fmt::Result> {
        Some(match kind {
            Kind::Cases => {
                let case = Case::from_bytes(*list.split_off(..Case::SIZE)?.first_chunk()?);
                let target = end + u32::from(case.label);
                match opcode {
                    Opcode::SelectAtom => {
                        write!(out, "{} @{target}", Name(self.0, Key(case.value)))
                    }
                    _ => write!(out, "{} @{target}", case.value),
                }
            }
            Kind::Pattern => Segment::take(list)?.fmt(out),
            Kind::Segments => {
                let (segment, source) = (Segment::take(list)?, Source::take(list)?);
                self.source(out, source).and_then(|()| write!(out, " {segment}"))
            }
            _ => self.source(out, Source::take(list)?),
        })
    }

    fn source(self, out: &mut Formatter<'_>, source: Source) -> fmt::Result {
        match source {
            Source::Register(byte) => Register::from_byte(byte).fmt(out),
            Source::Constant(operand) => self.constant(out, operand),
        }
    }

    fn constant(self, out: &mut Formatter<'_>, operand: u16) -> fmt::Result {
        match Constant::from_operand(operand) {
            Constant::Atom(key) => Name(self.0, key).fmt(out),
            Constant::Pooled(place) => match self.0.literals.constants.get(usize::from(place)) {
                Some(&bytes) => self.term(out, Word(u32::from_le_bytes(bytes)), MOST_DEPTH),
                None => write!(out, "constant {place}"),
            },
        }
    }

    /// A word of the literal that `object` points to.
    fn word(self, object: Word, index: usize) -> Word {
        let place = object.address().index().wrapping_sub(LITERALS.index()).wrapping_add(index);
        self.0.literals.words.get(place).map_or(NIL, |&bytes| Word(u32::from_le_bytes(bytes)))
    }

    fn term(self, out: &mut Formatter<'_>, term: Word, depth: usize) -> fmt::Result {
        if let Some(key) = term.payload(kind::ATOM) {
            return Name(self.0, Key(key as u16)).fmt(out);
        }
        if !term.is_pointer() {
            return if term.is_int() { term.to_int().fmt(out) } else { out.write_str("[]") };
        }
        if let Some(start) = term.address().index().checked_sub(TEXT.index()) {
            let text = self.0.literals.text.get(start..).unwrap_or_default();
            let length = text.iter().take_while(|&&byte| byte != 0).count();
            let more = if length > MOST_CHARACTERS { "..." } else { "" };
            return write!(out, "\"{}{more}\"", text[..length.min(MOST_CHARACTERS)].escape_ascii());
        }
        let Some(depth) = depth.checked_sub(1) else { return out.write_str("...") };
        let Some(header) = Header::of(self.word(term, 0)).filter(|_| !term.has_tag(PAIR)) else {
            out.write_char('[')?;
            self.term(out, self.word(term, 0), depth)?;
            out.write_char('|')?;
            self.term(out, self.word(term, 1), depth)?;
            return out.write_char(']');
        };
        let field = |index: usize| self.word(term, 1 + index);
        match (header.layout(), header.class()) {
            (Layout::Tuple, _) => {
                out.write_char('{')?;
                for index in 0..header.items().min(MOST_ITEMS) {
                    out.write_str(if index == 0 { "" } else { "," })?;
                    self.term(out, field(index), depth)?;
                }
                out.write_str(if header.items() > MOST_ITEMS { ",...}" } else { "}" })
            }
            (Layout::Floats, _) => {
                write!(
                    out,
                    "{:?}",
                    f64::from_bits(u64::from(field(1).0) << 32 | u64::from(field(0).0))
                )
            }
            (Layout::Limbs, _) => write!(out, "(an integer of {} words)", header.items()),
            (Layout::Bytes, _) => write!(out, "(a binary of {} bytes)", header.items()),
            (Layout::Record, class::SLICE) => write!(out, "({} bits)", field(2).to_int()),
            (Layout::Record, class::MAP | class::BRANCH) => {
                write!(out, "(a map of {})", field(1).to_int())
            }
            (Layout::Record, class::FUN) => {
                out.write_str("fun ")?;
                self.function(out, field(0).to_count())
            }
            (Layout::Record, class::EXPORT) => {
                ["fun ", ":", "/"].iter().enumerate().try_for_each(|(index, before)| {
                    out.write_str(before)?;
                    self.term(out, field(index), 0)
                })
            }
            _ => out.write_str("(malformed)"),
        }
    }
}

impl Display for Name<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Name(unit, key) = *self;
        let Some(text) = unit.atom_text(key).and_then(|text| str::from_utf8(text).ok()) else {
            return write!(out, "key {}", key.0);
        };
        let is_bare = text.starts_with(|it: char| it.is_ascii_lowercase())
            && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '_' || it == '@');
        if is_bare { out.write_str(text) } else { write!(out, "'{}'", text.escape_debug()) }
    }
}

impl Display for Register {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Register::X(x) => write!(out, "x{x}"),
            Register::Y(y) => write!(out, "y{y}"),
        }
    }
}

impl Display for Segment {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.kind)?;
        out.write_str(if self.is_signed { " signed" } else { "" })?;
        out.write_str(if self.is_little { " little" } else { "" })?;
        match self.size {
            Size::Fixed(bits) => write!(out, " {bits}"),
            Size::Variable { register, unit } => {
                write!(out, " {}*{unit}", Register::from_byte(register))
            }
            Size::Whole { unit } => write!(out, " all*{unit}"),
        }
    }
}
