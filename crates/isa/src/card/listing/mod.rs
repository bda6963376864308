//! The disassembler. It reads any unit, verified or not.
//!
//! A register shows its side of the frame, as `r0` or `n3`, and a signature has a letter for each
//! register of its parameters, as `(rrn) -> int`. Labels are offsets in the code section, as in the
//! verifier's errors.

mod code;

use core::fmt::{self, Display, Formatter, Write, from_fn};

use super::{Class, ClassFlags, Entry, Export, Link, Member, Method, Name, Signature};
use super::{InstanceField, StaticField, StaticMethod, SuperMethod, VirtualMethod};
use super::{Table, Type, Unit};

/// Displays the whole of a unit: its classes, pools, entries, exports and methods.
#[derive(Clone, Copy)]
pub struct Listing<'a> {
    unit: &'a Unit<'a>,
    names: &'a dyn Fn(Name) -> Option<&'a str>,
}

impl Display for Listing<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let tables = [&[Table::Classes][..], &Table::POOLS, &[Table::Entries, Table::Exports]];
        for &table in tables.into_iter().flatten().filter(|&&it| self.unit.count(it) > 0) {
            writeln!(out, "{}", self.table(table))?;
        }
        self.table(Table::Methods).fmt(out)
    }
}

impl<'a> Listing<'a> {
    /// It shows each name as its number.
    pub fn new(unit: &'a Unit<'a>) -> Self {
        Listing { unit, names: &|_| None }
    }

    /// `names` gives the text that a name was made from, where the caller knows it.
    pub fn with_names(self, names: &'a dyn Fn(Name) -> Option<&'a str>) -> Self {
        Listing { names, ..self }
    }

    /// A line for each entry. A class's members follow it, and so do a method's code and handlers.
    pub fn table(self, table: Table) -> impl Display {
        from_fn(move |out| {
            (0..self.unit.count(table)).try_for_each(|index| {
                let gap = if table == Table::Methods && index > 0 { "\n" } else { "" };
                writeln!(out, "{gap}{} {index}: {}", table.entry_name(), self.entry(table, index))?;
                match table {
                    Table::Methods => self.body(out, index),
                    Table::Classes => self.members(out, index),
                    _ => Ok(()),
                }
            })
        })
    }

    /// One entry of a table, in one line.
    pub fn entry(self, table: Table, index: usize) -> impl Display {
        from_fn(move |out| {
            self.write_entry(out, table, index)
                .unwrap_or_else(|| write!(out, "(no {} {index})", table.entry_name()))
        })
    }

    fn write_entry(self, out: &mut Formatter<'_>, table: Table, at: usize) -> Option<fmt::Result> {
        let unit @ Unit { pools, .. } = self.unit;
        Some(match table {
            Table::Methods => self.method(out, at, *unit.methods.get(at)?),
            Table::Handlers => self.handler(out, *unit.handlers.get(at)?),
            Table::Classes => self.class(out, *unit.classes.get(at)?),
            Table::Members => self.member(out, *unit.members.get(at)?),
            Table::PooledClasses => self.class_link(*pools.classes.get(at)?).fmt(out),
            Table::StaticMethods => {
                let StaticMethod { method, signature } = *pools.static_methods.get(at)?;
                write!(out, "{} {signature}", self.method_link(method))
            }
            Table::VirtualMethods => {
                let VirtualMethod { name, signature, is_shared } =
                    *pools.virtual_methods.get(at)?;
                write!(out, "{} {signature}{}", self.name(name), sharing(is_shared != 0))
            }
            Table::SuperMethods => {
                let SuperMethod { name, signature, class } = *pools.super_methods.get(at)?;
                let class = self.entry(Table::PooledClasses, class.into());
                write!(out, "{} of {class} {signature}", self.name(name))
            }
            Table::StaticFields => {
                let StaticField { cell, kind } = *pools.static_fields.get(at)?;
                write!(out, "static {} {cell}", Type::from_bits(kind))
            }
            Table::InstanceFields => {
                let InstanceField { class, cell, kind } = *pools.instance_fields.get(at)?;
                let class = self.class_link(Link::own(class));
                write!(out, "{} {cell} of {class}", Type::from_bits(kind))
            }
            Table::Entries => self.start(out, *unit.entries.get(at)?),
            Table::Exports => self.export(out, *unit.exports.get(at)?),
        })
    }

    fn method(self, out: &mut Formatter<'_>, index: usize, method: Method) -> fmt::Result {
        // It has no name of its own, only those of the members and exports that lead to it.
        let members = self.unit.members.iter().map(|it| (it.name, it.method()));
        let exports = self.unit.exports.iter().map(|it| (it.name, it.method()));
        let mut names = members.chain(exports).filter(|it| it.1 == Some(index));
        if let Some(text) = names.find_map(|(name, _)| (self.names)(name)) {
            write!(out, "{} ", text.escape_debug())?;
        }
        let Method { references, numbers, signature, .. } = method;
        write!(out, "{signature}, references {references}, numbers {numbers}")
    }

    fn class(self, out: &mut Formatter<'_>, class: Class) -> fmt::Result {
        let Class { name, superclass, flags, references, numbers, .. } = class;
        for (flag, word) in
            [(ClassFlags::SHAREABLE, "shareable "), (ClassFlags::INTERFACE, "interface ")]
        {
            out.write_str(if flags.contains(flag) { word } else { "" })?;
        }
        self.name(name).fmt(out)?;
        if superclass != Link::NONE {
            write!(out, " extends {}", self.class_link(superclass))?;
        }
        write!(out, ", references {references}, numbers {numbers}")
    }

    fn members(self, out: &mut Formatter<'_>, class: usize) -> fmt::Result {
        let previous = self.unit.classes.get(class.wrapping_sub(1));
        let first = previous.map_or(0, |it| usize::from(it.members_end));
        (first..first + self.unit.members_of(class).len()).try_for_each(|index| {
            writeln!(out, "  member {index}: {}", self.entry(Table::Members, index))
        })
    }

    fn member(self, out: &mut Formatter<'_>, member: Member) -> fmt::Result {
        self.name(member.name).fmt(out)?;
        if let Some(method) = member.method() {
            write!(out, " is method {method}")?;
        }
        out.write_str(sharing(member.is_shared()))
    }

    fn start(self, out: &mut Formatter<'_>, entry: Entry) -> fmt::Result {
        let Entry { method, context, .. } = entry;
        match self.unit.applet(entry) {
            Some(it) if it.data.is_empty() => write!(out, "applet {}", Hex(it.aid)),
            Some(it) => write!(out, "applet {} with {}", Hex(it.aid), Hex(it.data)),
            None if entry.is_initialiser() => out.write_str("initialiser"),
            None => out.write_str("(malformed)"),
        }?;
        write!(out, ", method {method}, context {context}")
    }

    fn export(self, out: &mut Formatter<'_>, export: Export) -> fmt::Result {
        let what = if export.class().is_some() { "class" } else { "method" };
        let place = export.class().or(export.method()).unwrap_or_default();
        write!(out, "{} is {what} {place}", self.name(export.name))
    }

    fn name(self, name: Name) -> impl Display {
        from_fn(move |out| match (self.names)(name) {
            Some(text) => write!(out, "{}", text.escape_debug()),
            None => write!(out, "#{:08x}", { name.0 }),
        })
    }

    fn class_link(self, link: Link) -> impl Display {
        from_fn(move |out| match link.place() {
            Ok(place) => match self.unit.classes.get(place) {
                Some(class) if (self.names)(class.name).is_some() => self.name(class.name).fmt(out),
                _ => write!(out, "class {place}"),
            },
            Err(name) => self.name(name).fmt(out),
        })
    }

    fn method_link(self, link: Link) -> impl Display {
        from_fn(move |out| match link.place() {
            Ok(place) => write!(out, "method {place}"),
            Err(name) => self.name(name).fmt(out),
        })
    }
}

fn sharing(is_shared: bool) -> &'static str {
    if is_shared { ", shared" } else { "" }
}

/// Displays bytes as card tools do, in capitals and with no spaces.
#[derive(Clone, Copy, Debug)]
pub struct Hex<'a>(pub &'a [u8]);

impl Display for Hex<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(out, "{byte:02X}"))
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Type::Void => "void",
            Type::Number => "number",
            Type::Int => "int",
            Type::Reference => "reference",
        })
    }
}

impl Display for Signature {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_char('(')?;
        (0..self.references()).try_for_each(|_| out.write_char('r'))?;
        (0..self.numbers()).try_for_each(|_| out.write_char('n'))?;
        write!(out, ") -> {}", self.result())
    }
}
