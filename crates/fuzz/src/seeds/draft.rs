//! Puts an Erlang package together from instructions and literals.

use mote_heap::Word;
use mote_isa::beam::{Function, Opcode, Unit, atom};
use mote_package::write::{PackageWriter, StringPoolWriter};
use mote_package::{Engine, Key, Manifest, Names, Section};

/// Every function has so many x and y registers.
pub const REGISTERS: u8 = 6;
pub const SLOTS: u8 = 3;

#[derive(Default)]
pub struct Draft {
    pub functions: Vec<Function>,
    pub code: Vec<u8>,
    pub constants: Vec<Word>,
    pub words: Vec<Word>,
}

impl Draft {
    /// Starts the next function.
    pub fn begin(&mut self, arity: u8) {
        let (offset, name) = (self.code.len() as u32, Key(self.functions.len() as u16));
        let (registers, slots) = (REGISTERS, SLOTS.into());
        self.functions.push(Function { offset, arity, registers, slots, module: Key(0), name });
    }

    pub fn emit(&mut self, opcode: Opcode, operands: &[i32]) {
        opcode.encode(operands, &mut self.code).unwrap();
    }

    pub fn bytes(&self) -> Vec<u8> {
        let table = |words: &[Word]| -> Vec<u8> {
            let words = [words.len() as u32].into_iter().chain(words.iter().map(|it| it.0));
            words.flat_map(u32::to_le_bytes).collect()
        };
        let literals = [table(&self.constants), table(&self.words), b"text\0".into()];
        let capabilities = Names("digital i2c send:text receive:*");
        let manifest = Manifest { capabilities, ..Manifest::new("text", Engine::Erlang) };
        let atoms = StringPoolWriter::default().to_bytes(atom::WELL_KNOWN.len() as u16);
        PackageWriter::default()
            .set(Section::Manifest, manifest.to_bytes().unwrap())
            .set(Section::Strings, atoms.unwrap())
            .set(Section::Functions, self.functions.iter().flat_map(|it| it.to_bytes()).collect())
            .set(Section::Code, [&self.code[..], &[0; Unit::PADDING]].concat())
            .set(Section::Literals, literals.concat())
            .finish()
    }
}
