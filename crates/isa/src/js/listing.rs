//! The disassembler. It reads any unit, verified or not.

use core::fmt::{self, Display, Formatter, Write};

use mote_package::Key;

use super::{Decoded, Function, FunctionKind, Helper, Kind, Types, Unit, frame};
use crate::{listing, well_known};

/// Displays a unit's functions. Labels are offsets in the code section, as in the verifier's errors.
#[derive(Clone, Copy, Debug)]
pub struct Listing<'a>(pub &'a Unit<'a>);

/// Displays what a key stands for: a quoted string or a well-known symbol.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a>(pub &'a Unit<'a>, pub Key);

impl Display for Listing<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for index in 0..self.0.functions.len() {
            if index > 0 {
                writeln!(out)?;
            }
            write!(out, "function {index}")?;
            match self.0.function(index) {
                Some(function) => self.heading(out, function).and_then(|()| self.body(out, index)),
                None => writeln!(out, " is malformed"),
            }?;
        }
        Ok(())
    }
}

impl Listing<'_> {
    fn heading(self, out: &mut Formatter<'_>, function: Function) -> fmt::Result {
        write!(out, " {}", Name(self.0, function.name))?;
        if function.kind != FunctionKind::Plain {
            write!(out, " {:?}", function.kind)?;
        }
        if let Some(prologue) = self.0.prologue(function.offset) {
            write!(out, ": parameters {}, frame {}", prologue.parameters, prologue.frame_size)?;
            prologue.flags.iter_names().try_for_each(|(flag, _)| write!(out, ", {flag}"))?;
            if prologue.shortcut != 0 {
                write!(out, ", shortcut {}", prologue.shortcut)?;
            }
        }
        writeln!(out)
    }

    fn body(self, out: &mut Formatter<'_>, index: usize) -> fmt::Result {
        let body = self.0.body(index).unwrap_or_default();
        listing::lines(out, self.0.code, body, |out, instruction, at| {
            self.instruction(out, instruction, at.end)?;
            let Some(handler) = self.0.handler_at(at.start) else { return Ok(()) };
            write!(out, "  ; catch {} @{}", Register(handler.register), handler.target)
        })
    }

    fn instruction(self, out: &mut Formatter<'_>, it: Decoded<'_>, end: u32) -> fmt::Result {
        out.write_str(it.opcode.name())?;
        for (position, (kind, value)) in it.operands().enumerate() {
            out.write_str(if position == 0 { " " } else { ", " })?;
            match kind {
                Kind::Out | Kind::In => Register(value as u8).fmt(out),
                Kind::Arguments => {
                    out.debug_list().entries(it.list.iter().copied().map(Register)).finish()
                }
                Kind::Label | Kind::FarLabel => write!(out, "@{}", end.wrapping_add_signed(value)),
                Kind::Key => Name(self.0, Key(value as u16)).fmt(out),
                Kind::Types => {
                    bitflags::parser::to_writer(&Types::from_bits_retain(value as u16), &mut *out)
                }
                _ => self.entry(out, kind, value).unwrap_or_else(|| value.fmt(out)),
            }?;
        }
        Ok(())
    }

    /// Writes what an index stands for, if the operand is one and it is in range.
    fn entry(self, out: &mut Formatter<'_>, kind: Kind, value: i32) -> Option<fmt::Result> {
        let (unit, index) = (self.0, value as usize);
        Some(match kind {
            Kind::Number => write!(out, "{:?}", unit.numbers.get(value as u16)?),
            Kind::Function | Kind::LowFunction => {
                write!(out, "f{index} {}", Name(unit, unit.function(index)?.name))
            }
            Kind::Global | Kind::LowGlobal => {
                write!(out, "g{index} {}", Name(unit, unit.global(index)?.name))
            }
            Kind::Library => out.write_str(Helper::ALL.get(index)?.export()),
            _ => return None,
        })
    }
}

impl Display for Name<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Name(unit, key) = *self;
        let Some(text) = well_known::get(key).or_else(|| unit.strings.get(key)) else {
            let symbol = key.0.wrapping_sub(well_known::SYMBOLS.start);
            return match well_known::SYMBOL_NAMES.get(usize::from(symbol)) {
                Some(name) => write!(out, "Symbol.{name}"),
                None => write!(out, "key {}", key.0),
            };
        };
        out.write_char('"')?;
        for char in char::decode_utf16(text.units()) {
            match char {
                Ok('\'') => out.write_char('\''),
                Ok(char) => char.escape_debug().fmt(out),
                Err(lone) => write!(out, "\\u{{{:x}}}", lone.unpaired_surrogate()),
            }?;
        }
        out.write_char('"')
    }
}

struct Register(u8);

impl Display for Register {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            frame::CALLEE => out.write_str("callee"),
            frame::THIS => out.write_str("this"),
            number => write!(out, "r{number}"),
        }
    }
}

impl fmt::Debug for Register {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}
