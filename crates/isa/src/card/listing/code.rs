//! A method's instructions and handlers.

use core::fmt::{self, Display, Formatter, Write};

use super::{Hex, Listing};
use crate::card::{Case, Decoded, Element, Handler, Kind, Native, Opcode, Source, Table};
use crate::listing;

impl Listing<'_> {
    pub(super) fn body(self, out: &mut Formatter<'_>, method: usize) -> fmt::Result {
        let body = self.unit.body(method).unwrap_or_default();
        let references = self.unit.methods.get(method).map_or(0, |it| it.references);
        listing::lines(out, self.unit.code, body.clone(), |out, instruction, at| {
            Line { listing: self, instruction, references, end: at.end }.fmt(out)
        })?;
        let handlers = self.unit.handlers.iter().enumerate();
        handlers.filter(|(_, it)| body.contains(&it.start.into())).try_for_each(|(index, _)| {
            writeln!(out, "  handler {index}: {}", self.entry(Table::Handlers, index))
        })
    }

    pub(super) fn handler(self, out: &mut Formatter<'_>, handler: Handler) -> fmt::Result {
        let Handler { start, end, target, class, register } = handler;
        let class = self.entry(Table::PooledClasses, class.into());
        write!(out, "@{start}..@{end} catches {class} in r{register} at @{target}")
    }
}

/// An instruction in its method.
struct Line<'a> {
    listing: Listing<'a>,
    instruction: Decoded<'a>,
    /// How many of the frame's registers are references.
    references: u8,
    /// Where labels count from.
    end: u32,
}

impl Display for Line<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(self.instruction.opcode.name())?;
        for (position, (kind, value)) in self.instruction.operands().enumerate() {
            out.write_str(if position == 0 { " " } else { ", " })?;
            self.operand(out, kind, value)?;
            // The class that follows counts only for an array of references.
            if kind == Kind::Element && value != Element::Reference as i32 {
                break;
            }
        }
        Ok(())
    }
}

impl Line<'_> {
    fn operand(&self, out: &mut Formatter<'_>, kind: Kind, value: i32) -> fmt::Result {
        let (byte, list) = (value as u8, self.instruction.list);
        let mut pooled = |table| write!(out, "{{{}}}", self.listing.entry(table, value as usize));
        match kind {
            Kind::Class => pooled(Table::PooledClasses),
            Kind::InstanceField | Kind::FarInstanceField => pooled(Table::InstanceFields),
            Kind::StaticField | Kind::FarStaticField => pooled(Table::StaticFields),
            Kind::StaticMethod | Kind::FarStaticMethod => pooled(Table::StaticMethods),
            Kind::VirtualMethod | Kind::FarVirtualMethod => pooled(Table::VirtualMethods),
            Kind::SuperMethod => pooled(Table::SuperMethods),
            Kind::Reference if Source::from_byte(byte) == Source::NULL => out.write_str("null"),
            Kind::Number | Kind::Int | Kind::Reference | Kind::Value => self.source(out, byte),
            Kind::ToNumber | Kind::ToInt | Kind::ToReference | Kind::ToValue => {
                self.source(out, byte)
            }
            Kind::Label | Kind::FarLabel => self.label(out, value),
            Kind::Short if self.instruction.opcode == Opcode::Refuse => {
                write!(out, "0x{:04X}", value as u16)
            }
            Kind::Element if let Some(element) = Element::from_byte(byte) => {
                write!(out, "{element:?}")
            }
            Kind::Native if let Some(native) = Native::ALL.get(value as usize) => {
                write!(out, "{}.{}", native.name().0, native.name().1)
            }
            Kind::Short | Kind::Word | Kind::Element | Kind::Native => value.fmt(out),
            Kind::Arguments => items(out, list, |out, &argument| self.source(out, argument)),
            Kind::Cases => items(out, list.as_chunks().0, |out, &case| {
                let Case { value, label } = Case::from_bytes(case);
                write!(out, "{value} ")?;
                self.label(out, label.into())
            }),
            Kind::Bytes => write!(out, "[{}]", Hex(list)),
        }
    }

    fn source(&self, out: &mut Formatter<'_>, operand: u8) -> fmt::Result {
        match Source::from_byte(operand) {
            Source::Register(register) if register < self.references => write!(out, "r{register}"),
            Source::Register(register) => write!(out, "n{register}"),
            Source::Small(value) => value.fmt(out),
            Source::Pooled(place) => match self.listing.unit.numbers.get(usize::from(place)) {
                Some(&bytes) => i16::from_le_bytes(bytes).fmt(out),
                None => write!(out, "(no number {place})"),
            },
        }
    }

    fn label(&self, out: &mut Formatter<'_>, distance: i32) -> fmt::Result {
        write!(out, "@{}", i64::from(self.end) + i64::from(distance))
    }
}

fn items<Item>(
    out: &mut Formatter<'_>,
    items: &[Item],
    write: impl Fn(&mut Formatter<'_>, &Item) -> fmt::Result,
) -> fmt::Result {
    out.write_char('[')?;
    for (position, item) in items.iter().enumerate() {
        out.write_str(if position == 0 { "" } else { ", " })?;
        write(out, item)?;
    }
    out.write_char(']')
}
