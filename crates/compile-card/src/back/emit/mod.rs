//! From the intermediate form, with its registers allocated, to the sections of a package.

mod assemble;
mod classes;
mod code;
mod pools;
mod select;

use bytemuck::{Pod, bytes_of, cast_slice};
use mote_isa::card::{Entry, Header, LIBRARY_VERSION};
use mote_package::write::PackageWriter;
use mote_package::{Engine, Manifest, Section};

use self::code::Code;
use self::pools::Pools;
use super::applets::Start;
use super::{Side, Unit};
use crate::Diagnostic;

pub fn package(
    unit: &Unit<'_>,
    manifest: Manifest<'_>,
    contexts: &[&str],
    starts: &[Start],
) -> Result<Vec<u8>, Diagnostic> {
    let manifest = Manifest { engine: Engine::Card, ..manifest }.to_bytes();
    let pools = Pools::gather(unit)?;
    let code = Code::new(unit, &pools)?;
    let mut writer = PackageWriter::default();
    writer
        .set(Section::Manifest, manifest.map_err(|overflow| Diagnostic::new(overflow.to_string()))?)
        .set(Section::Numbers, unit.constants.to_bytes())
        .set(Section::Globals, globals(unit, contexts, starts))
        .set(Section::Functions, cast_slice(&code.methods).to_vec())
        .set(Section::Code, code.bytes)
        .set(Section::Handlers, cast_slice(&code.handlers).to_vec())
        .set(Section::Literals, classes::exception_names(unit))
        .set(Section::Classes, classes::table(unit)?)
        .set(Section::Pools, pools.to_bytes(unit));
    match unit.hierarchy.side {
        Side::App => writer.set(Section::Lines, code.lines.to_bytes()),
        Side::Library => writer.set(Section::Exports, classes::exports(unit)),
    };
    Ok(writer.finish())
}

fn globals(unit: &Unit<'_>, contexts: &[&str], starts: &[Start]) -> Vec<u8> {
    let header = Header {
        library: LIBRARY_VERSION,
        layout: unit.layout.digest(unit.hierarchy.program, contexts),
        static_references: unit.layout.statics.references as u16,
        static_numbers: unit.layout.statics.numbers as u16,
    };
    let (mut entries, mut all_parameters) = (Vec::new(), Vec::new());
    for &Start { method, context, ref parameters } in starts {
        let (length, start) = (parameters.len() as u8, all_parameters.len() as u16);
        entries.push(Entry { method: unit.place(method), context, length, start });
        all_parameters.extend(parameters);
    }
    [bytes_of(&header), &counted(&entries), &all_parameters].concat()
}

/// A table after its 16-bit count.
fn counted<T: Pod>(entries: &[T]) -> Vec<u8> {
    [&(entries.len() as u16).to_le_bytes(), cast_slice(entries)].concat()
}
