//! Writes a linked program as a package.

mod assemble;
mod lines;
mod literals;
mod pools;

use mote_isa::beam::{self, Operand, Register, Unit};
use mote_package::write::PackageWriter;
use mote_package::{Manifest, Section};
use pools::Pools;

use crate::Error;
use crate::ir::{Body, Instruction};
use crate::link::Program;

const MOST_FUNCTIONS: usize = u16::MAX as usize;

pub fn package(mut program: Program, manifest: &Manifest) -> Result<Vec<u8>, Error> {
    if program.functions.len() > MOST_FUNCTIONS {
        return Err(Error::TooLarge("a package holds at most 65,535 functions".into()));
    }
    let mut pools = Pools::new(&program.places, &program.funs);
    let mut lines = lines::Lines::new(&program.locations);
    let (mut code, mut table, mut exports) = (Vec::new(), Vec::new(), Vec::new());
    for (index, function) in (0u16..).zip(&mut program.functions) {
        let (module, name) = (pools.key(&function.name.module)?, pools.key(&function.name.name)?);
        let ((registers, slots), arity) = (frame(&function.body), function.name.arity);
        if arity > beam::Function::MOST_ARITY {
            let cause = "a function has at most 120 arguments".to_owned();
            return Err(Error::Function { function: function.name.to_string(), cause });
        }
        if most_moved(&function.body) > slots {
            let cause = "it frees more of the stack than it takes".to_owned();
            return Err(Error::Function { function: function.name.to_string(), cause });
        }
        table.push(beam::Function {
            offset: code.len() as u32,
            arity,
            registers,
            slots,
            module,
            name,
        });
        if function.is_exported {
            exports.push(((module, name, arity), index));
        }
        let marks = assemble::assemble(&mut function.body, &mut pools, &mut code)?;
        function.module.into_iter().for_each(|module| lines.mark(module, &marks));
        if code.len() + Unit::PADDING > Unit::MAX_CODE {
            return Err(Error::TooLarge("a package holds at most 16 MB of code".into()));
        }
    }
    code.extend([0; Unit::PADDING]);
    table[beam::Helper::Main as usize].registers =
        table.iter().fold(0, |most, it| most.max(it.registers));
    exports.sort();
    exports.dedup_by_key(|(name, _)| *name);
    program.atoms.iter().try_for_each(|atom| pools.key(atom).map(drop))?;

    Ok(PackageWriter::default()
        .set(Section::Manifest, manifest.to_bytes()?)
        .set(Section::Functions, table.into_iter().flat_map(beam::Function::to_bytes).collect())
        .set(Section::Code, code)
        .set(Section::Lines, lines.into_bytes())
        .set(Section::Exports, exports.iter().flat_map(|(_, index)| index.to_le_bytes()).collect())
        .set(Section::Literals, literals::section(&mut pools)?)
        .set(Section::Strings, pools.atoms_section()?)
        .finish())
}

/// How many x and y registers a function uses.
fn frame(body: &Body) -> (u8, u16) {
    let (mut registers, mut slots) = (body.arity.max(1), body.slots);
    for op in body.ops() {
        let mut count = |register| match register {
            Register::X(x) => registers = registers.max(x + 1),
            Register::Y(y) => slots = slots.max(y + 1),
        };
        op.for_each_input(&mut count);
        op.for_each_output(&mut count);
        let given = if let Instruction::Try { .. } = op.instruction { 3 } else { 0 };
        registers = registers.max(op.arguments(body.arity)).max(given);
    }
    (registers, slots)
}

/// The most y registers that one instruction takes or frees.
fn most_moved(body: &Body) -> u16 {
    let mut most = 0;
    for op in body.ops() {
        op.instruction.for_each_operand(|operand| {
            if let Operand::Slots(&slots) = operand {
                most = most.max(slots.into());
            }
        });
    }
    most
}
