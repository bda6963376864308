//! Turns a unit's code into the encoding that [`Packed`] reads.

mod codes;
mod templates;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;

use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use mote_isa::js::{Decoded, Function, Handler, Opcode, Packed, Prologue, Unit, Unpacked};
use mote_package::write::PackageWriter;
use mote_package::{Package, Section};

use self::codes::PrefixCode;
use self::templates::Template;

/// Moves the `chosen` functions out of a package, and gives what is left and their packed code. Only
/// its functions and handlers may hold offsets.
pub fn pack(package: &[u8], chosen: &[bool]) -> Result<(Vec<u8>, Vec<u8>)> {
    let package = Package::parse(package).into_diagnostic()?;
    let unit = Unit::read(&package).into_diagnostic()?;
    let bodies = Vec::from_iter((0..).map_while(|index| unit.body(index)));
    let chosen_bodies = bodies.iter().zip(chosen).filter(|it| *it.1).map(|it| it.0.clone());
    let code = Code::read(&unit, chosen_bodies)?.packed()?;
    let (packed, start) = code.to_bytes().wrap_err("the library has outgrown `Packed`")?;

    let (mut plain, mut offsets) = (Vec::new(), Vec::new());
    for (body, &is_chosen) in bodies.iter().zip(chosen) {
        offsets.push(plain.len() as u32);
        if !is_chosen {
            plain.extend(&unit.code[body.start as usize - Prologue::SIZE..body.end as usize]);
        }
    }
    if !plain.is_empty() {
        plain.extend([0; Unit::PADDING]);
    }

    let bit = |old| 8 * start + code.pieces.get(code.index_of(old)).map_or(code.end, |it| it.at);
    let (mut functions, mut handlers, base) = (Vec::new(), Vec::new(), plain.len() as u32);
    for (index, body) in bodies.iter().enumerate() {
        let function = unit.function(index).expect("it has a body");
        let shifted = |old| old - function.offset + offsets[index];
        let offset = if chosen[index] { base + bit(function.offset) / 8 } else { offsets[index] };
        functions.extend(Function { offset, ..function }.to_bytes());
        let all = unit.handlers.iter().copied().map(Handler::from_bytes);
        handlers.extend(all.filter(|it| body.contains(&it.start)).map(|handler| {
            let moved = |old| if chosen[index] { base + bit(old) } else { shifted(old) };
            let [start, end, target] = [handler.start, handler.end, handler.target].map(moved);
            Handler { start, end, target, ..handler }
        }));
    }
    handlers.sort_by_key(|handler| handler.start);
    let mut writer = PackageWriter::from(package);
    writer
        .set(Section::Functions, functions)
        .set(Section::Handlers, handlers.into_iter().flat_map(Handler::to_bytes).collect())
        .set(Section::Code, plain);
    Ok((writer.finish(), packed))
}

/// A prologue or an instruction.
#[derive(Clone)]
struct Piece {
    /// Its offset in the unpacked code.
    old: u32,
    /// In bits from the first function.
    at: u32,
    /// With any jump's distance in bits.
    bytes: Vec<u8>,
    /// Where it jumps to, in the unpacked code.
    target: Option<u32>,
    /// The number of its template, unless it is a prologue.
    template: Option<usize>,
}

#[derive(Clone)]
struct Code {
    pieces: Vec<Piece>,
    templates: Vec<(PrefixCode, Template)>,
    /// In bits from the first function.
    end: u32,
}

impl Code {
    fn read(unit: &Unit, bodies: impl Iterator<Item = Range<u32>>) -> Result<Code> {
        let mut pieces = Vec::new();
        // Until there are templates, this is a guess at the bits that a byte becomes.
        const BITS_PER_BYTE: u32 = 3;
        let mut add = |old: u32, size: usize, target, template| {
            let bytes = unit.code[old as usize..][..size].to_vec();
            pieces.push(Piece { old, at: old * BITS_PER_BYTE, bytes, target, template });
        };
        for mut body in bodies {
            add(body.start - Prologue::SIZE as u32, Prologue::SIZE, None, None);
            while !body.is_empty() {
                let instruction = Decoded::read(&unit.code[body.start as usize..]);
                let instruction = instruction.expect("the compiler wrote the code");
                ensure!(instruction.size <= size_of::<Unpacked>(), "a list is too long to pack");
                ensure!(instruction.opcode != Opcode::JumpFar, "a function is too long to pack");
                let end = body.start + instruction.size as u32;
                let target = instruction.jump().map(|distance| end.wrapping_add_signed(distance));
                add(body.start, instruction.size, target, Some(0));
                body.start = end;
            }
        }
        Ok(Code { pieces, templates: Vec::new(), end: unit.code_end() * BITS_PER_BYTE })
    }

    fn index_of(&self, old: u32) -> usize {
        self.pieces.partition_point(|piece| piece.old < old)
    }

    /// Jumps' distances depend on the templates, and templates on the distances, so it learns twice.
    fn packed(mut self) -> Result<Code> {
        self.aim_jumps()?;
        for _ in 0..2 {
            let instructions = self.pieces.iter().filter(|piece| piece.template.is_some());
            let learned = templates::learn(instructions.map(|piece| &piece.bytes[..]));
            let (counts, templates): (Vec<_>, Vec<_>) = learned.into_iter().unzip();
            self.templates = codes::assign(&counts).into_iter().zip(templates).collect();
            for index in 0..self.pieces.len() {
                let piece = &self.pieces[index];
                self.pieces[index].template =
                    piece.template.and_then(|_| self.cheapest(&piece.bytes, 0));
            }
            self.settle()?;
        }
        Ok(self)
    }

    fn bits(&self, template: usize) -> u32 {
        let (code, template) = &self.templates[template];
        code.length + template.bits()
    }

    fn cheapest(&self, instruction: &[u8], least_bits: u32) -> Option<usize> {
        (0..self.templates.len())
            .filter(|&it| self.templates[it].1.fits(instruction) && self.bits(it) >= least_bits)
            .min_by_key(|&it| self.bits(it))
    }

    /// Lays the code out until every jump fits its template. No jump ever shrinks, so that ends.
    fn settle(&mut self) -> Result<()> {
        loop {
            self.end = 0;
            for index in 0..self.pieces.len() {
                let (at, bits) = match self.pieces[index].template {
                    Some(template) => (self.end, self.bits(template)),
                    None => (self.end.next_multiple_of(8), 8),
                };
                (self.pieces[index].at, self.end) = (at, at + bits);
            }
            self.aim_jumps()?;

            let mut is_settled = true;
            for index in 0..self.pieces.len() {
                let Piece { ref bytes, template: Some(old), .. } = self.pieces[index] else {
                    continue;
                };
                if !self.templates[old].1.fits(bytes) {
                    is_settled = false;
                    match self.cheapest(bytes, self.bits(old)) {
                        None => self.templates[old].1.widen_to(bytes),
                        other => self.pieces[index].template = other,
                    }
                }
            }
            if is_settled {
                return Ok(());
            }
        }
    }

    /// A label is the last operand of its instruction.
    fn aim_jumps(&mut self) -> Result<()> {
        for index in 0..self.pieces.len() {
            let Piece { at, target: Some(target), template, .. } = self.pieces[index] else {
                continue;
            };
            let bits =
                template.filter(|_| !self.templates.is_empty()).map_or(0, |it| self.bits(it));
            let distance = self.pieces[self.index_of(target)].at as i32 - (at + bits) as i32;
            let distance = i16::try_from(distance)
                .into_diagnostic()
                .wrap_err("a function is too long to pack")?;
            *self.pieces[index].bytes.last_chunk_mut().expect("it has a label") =
                distance.to_le_bytes();
        }
        Ok(())
    }

    /// Also gives how many of the bytes come before the first function.
    fn to_bytes(&self) -> Result<(Vec<u8>, u32)> {
        let mut numbers = codes::header(self.templates.iter().map(|it| it.0));
        let first_template = 2 * (Packed::FIRST_INDEX_ENTRY + self.templates.len() + 1);
        let (mut tables, mut index) = (Vec::new(), vec![first_template]);
        for (_, template) in &self.templates {
            ensure!(template.bits() <= Packed::MOST_OPEN_BITS, "a template is too wide");
            tables.extend(template.to_bytes());
            index.push(first_template + tables.len());
        }
        numbers.push(first_template + tables.len());
        numbers.extend(index);

        let mut prologues = BTreeMap::new();
        for piece in self.pieces.iter().filter(|piece| piece.template.is_none()) {
            let next = prologues.len();
            prologues.entry(&piece.bytes).or_insert_with(|| {
                tables.extend(&piece.bytes);
                next
            });
        }

        let mut bytes = Vec::new();
        for number in numbers {
            bytes.extend(u16::try_from(number).into_diagnostic()?.to_le_bytes());
        }
        bytes.extend(tables);
        let start = bytes.len() as u32;
        ensure!(prologues.len() <= 256, "it has too many different prologues");
        bytes.extend(self.stream(&prologues));
        bytes.extend([0; Packed::PADDING]);
        Ok((bytes, start))
    }

    fn stream(&self, prologues: &BTreeMap<&Vec<u8>, usize>) -> Vec<u8> {
        let mut bytes = vec![0; self.end.div_ceil(8) as usize];
        for piece in &self.pieces {
            let mut at = piece.at as usize;
            let mut write = |width: u32, number: u32| {
                for bit in (0..width).rev() {
                    bytes[at / 8] |= ((number >> bit & 1) as u8) << (7 - at % 8);
                    at += 1;
                }
            };
            let Some(number) = piece.template else {
                write(8, prologues[&piece.bytes] as u32);
                continue;
            };
            let (code, template) = &self.templates[number];
            write(code.length, code.value);
            for (field, byte) in template.0.iter().zip(&piece.bytes) {
                write(field.width, (byte - field.least).into());
            }
        }
        bytes
    }
}
