//! Gathers functions with their pools and tables into a package.

use std::collections::BTreeSet;

use mote_isa::js::{Function, Global, GlobalKind, Handler, Opcode, Unit, op};
use mote_isa::well_known;
use mote_package::write::{
    self, LineTableWriter, NumberPoolWriter, Overflow, PackageWriter, StringPoolWriter,
};
use mote_package::{Key, Manifest, Names, Section, Text};

use crate::constant::units;
use crate::encode::{Layout, encode, put};
use crate::ir::{Action, Code, Instruction, Position, Register};
use crate::modules::{EntrySet, Files};
use crate::runtime::Need;
use crate::{Error, Map};

#[derive(Default)]
pub struct Writer {
    strings: StringPoolWriter,
    /// Of every string so far, pooled or well known.
    keys: Map<Box<[u16]>, Key>,
    numbers: NumberPoolWriter,
    globals: Vec<Global>,
    /// The global slots that files may have in common, and the entries that use each so far.
    common_globals: Vec<(u16, EntrySet)>,
    /// How many of those are known to be of no use to each set of entries.
    taken_globals: Map<EntrySet, usize>,
    functions: Vec<Function>,
    code: Vec<u8>,
    handlers: Vec<Handler>,
    lines: LineTableWriter,
    /// Each file, with the offset of each of its lines. Empty if there is no line table.
    files: Vec<(write::FileId, Vec<u32>)>,
    /// The property names that are not well known.
    pub pooled_names: BTreeSet<String>,
    /// In the library: whether each function was compiled for size.
    pub compact: Vec<bool>,
    /// The optional parts of the runtime that the code needs.
    pub needs: Vec<Need>,
    /// The firmware's modules that the code needs.
    pub natives: BTreeSet<String>,
    /// How many of the highest function indexes stand in for functions that are yet to be added.
    stand_ins: usize,
    /// Each instruction that names one of those, with its offset.
    forward_uses: Vec<(usize, Instruction)>,
}

impl From<Overflow> for Error {
    fn from(overflow: Overflow) -> Self {
        Error::limit(overflow)
    }
}

impl Writer {
    pub fn record_lines(&mut self, files: &Files) {
        for file in &files.all {
            let starts = line_starts(file.program.source_text);
            self.files.push((self.lines.add_file(&file.name, starts.len() as u32), starts));
        }
    }

    pub fn key(&mut self, units: &[u16]) -> Result<Key, Error> {
        if let Some(&key) = self.keys.get(units) {
            return Ok(key);
        }
        let wide: Vec<_> = units.iter().map(|unit| unit.to_le_bytes()).collect();
        let text = Text::Wide(&wide);
        let key =
            well_known::find(text, text.hash()).map_or_else(|| self.strings.insert(units), Ok)?;
        self.keys.insert(units.into(), key);
        Ok(key)
    }

    pub fn number(&mut self, number: f64) -> Result<u16, Error> {
        // The sign of a computed NaN differs between computers.
        Ok(self.numbers.insert(if number.is_nan() { f64::NAN } else { number })?)
    }

    pub fn add_global(&mut self, name: &str, kind: GlobalKind) -> Result<u16, Error> {
        let name = self.key(&units(name))?;
        self.globals.push(Global { name, kind });
        last_index(self.globals.len(), "top-level variables")
    }

    /// A nameless slot for these entries. Every process pays for every slot, so other entries may
    /// use the same one for something else.
    pub fn add_global_for(&mut self, users: EntrySet) -> Result<u16, Error> {
        let taken = self.taken_globals.entry(users).or_default();
        while let Some((slot, others)) = self.common_globals.get_mut(*taken) {
            *taken += 1;
            if let Some(all) = others.join(users) {
                *others = all;
                return Ok(*slot);
            }
        }
        *taken += 1;
        let slot = self.add_global("", GlobalKind::Private)?;
        self.common_globals.push((slot, users));
        Ok(slot)
    }

    /// An index for closures of a function, until [`Writer::fill_in`] says which it really has.
    pub fn add_stand_in(&mut self) -> u16 {
        self.stand_ins += 1;
        self.first_stand_in() as u16
    }

    fn first_stand_in(&self) -> usize {
        (1_usize << u16::BITS).saturating_sub(self.stand_ins)
    }

    pub fn fill_in(&mut self, indexes: &Map<u16, u16>) {
        for (offset, mut instruction) in std::mem::take(&mut self.forward_uses) {
            if let Instruction::NewClosure { function, .. } = &mut instruction {
                *function = indexes[function];
            }
            let mut bytes = Vec::new();
            encode(&instruction, 0, &mut bytes);
            self.code[offset..][..bytes.len()].copy_from_slice(&bytes);
        }
    }

    /// Takes code whose registers are allocated.
    pub fn add_function(&mut self, code: &Code) -> Result<u16, Error> {
        let Code { name, length, kind, .. } = *code;
        self.functions.push(Function { offset: self.code.len() as u32, name, length, kind });
        self.code.extend(code.prologue.to_bytes());
        let layout = Layout::new(code, self.code.len());
        for (index, step) in code.steps.iter().enumerate() {
            let Some(instruction) = step.instruction() else { continue };
            let (start, end) = (layout.offsets[index], layout.offsets[index + 1]);
            // A stack overflow can be thrown at a function's very start.
            let is_first = start == layout.offsets[0];
            if is_first || !step.is_pure() && may_throw(instruction) {
                self.mark_line(start as u32, step.position);
            }
            if let Some(place) = step.handler.map(|label| layout.places[label])
                && let Action::Catch(_, Register(register)) = code.steps[place].action
            {
                let [start, end, target] = [start, end, layout.offsets[place]].map(|it| it as u32);
                self.add_handler(Handler { start, end, target, register: register as u8 });
            }
            if let Instruction::NewClosure { function, .. } = *instruction
                && usize::from(function) >= self.first_stand_in()
            {
                self.forward_uses.push((start, instruction.clone()));
            }
            let distance = layout.distance(index, step);
            if !layout.is_far[index] {
                encode(instruction, distance, &mut self.code);
                continue;
            }
            // A branch hops to the long jump, and otherwise the code hops over it.
            if step.continues() {
                encode(instruction, op::Jump::SIZE as i32, &mut self.code);
                put(Opcode::Jump, &[op::JumpFar::SIZE as i32], &mut self.code);
            }
            put(Opcode::JumpFar, &[distance], &mut self.code);
        }
        if self.code.len() + Unit::PADDING > Unit::MAX_CODE {
            let message = format!("A package holds at most {} MB of code", Unit::MAX_CODE >> 20);
            return Err(Error::limit(message));
        }
        last_index(self.functions.len() + self.stand_ins, "functions")?;
        Ok((self.functions.len() - 1) as u16)
    }

    fn add_handler(&mut self, handler: Handler) {
        match self.handlers.last_mut() {
            Some(last) if (last.end, last.target) == (handler.start, handler.target) => {
                last.end = handler.end;
            }
            _ => self.handlers.push(handler),
        }
    }

    fn mark_line(&mut self, offset: u32, position: Position) {
        if let Some((file, starts)) = self.files.get(position.file.0 as usize) {
            let line = starts.partition_point(|&start| start <= position.offset);
            self.lines.mark(offset, *file, line as u32);
        }
    }

    pub fn finish(mut self, manifest: &Manifest) -> Result<Vec<u8>, Error> {
        self.code.extend([0; Unit::PADDING]);
        let needed = self.needs.iter().map(|need| need.part.name());
        let parts: BTreeSet<_> = manifest.parts.iter().chain(needed).collect();
        let parts = Vec::from_iter(parts).join(" ");
        self.natives.extend(manifest.natives.iter().map(str::to_owned));
        let natives = Vec::from_iter(self.natives).join(" ");
        let manifest = Manifest { parts: Names(&parts), natives: Names(&natives), ..*manifest };
        let mut package = PackageWriter::default();
        package
            .set(Section::Manifest, manifest.to_bytes()?)
            .set(Section::Strings, self.strings.to_bytes(well_known::COUNT)?)
            .set(Section::Numbers, self.numbers.to_bytes())
            .set(Section::Globals, self.globals.into_iter().flat_map(Global::to_bytes).collect())
            .set(
                Section::Functions,
                self.functions.into_iter().flat_map(Function::to_bytes).collect(),
            )
            .set(Section::Code, self.code)
            .set(
                Section::Handlers,
                self.handlers.into_iter().flat_map(Handler::to_bytes).collect(),
            );
        if !self.files.is_empty() {
            package.set(Section::Lines, self.lines.to_bytes());
        }
        Ok(package.finish())
    }
}

fn last_index(count: usize, what: &str) -> Result<u16, Error> {
    let too_many = |_| Error::limit(format_args!("A package holds at most 65536 {what}"));
    u16::try_from(count - 1).map_err(too_many)
}

/// Leaves out the commonest of the instructions that have an effect but need no line.
fn may_throw(instruction: &Instruction) -> bool {
    use Opcode::*;
    !matches!(
        instruction.opcode(),
        Jump | JumpIf | JumpUnless | Return | ReturnUndefined | InitGlobal
    )
}

fn line_starts(text: &str) -> Vec<u32> {
    let breaks = text.match_indices(['\n', '\r', '\u{2028}', '\u{2029}']);
    let breaks = breaks.filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    [0].into_iter().chain(breaks.map(|(at, it)| (at + it.len()) as u32)).collect()
}
