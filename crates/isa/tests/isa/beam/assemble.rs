//! Builds Erlang packages that no compiler would, always under a valid checksum.

use mote_heap::Word;
use mote_isa::beam::{Function, Helper, Opcode, Unit, atom};
use mote_package::write::{PackageWriter, StringPoolWriter};
use mote_package::{Engine, Key, Manifest, Section};

use crate::verdicts::Assemble;

pub type Code<'a> = &'a [(Opcode, &'a [i32])];

pub const RETURN: (Opcode, &[i32]) = (Opcode::Return, &[0]);
pub const REGISTERS: u8 = 4;
pub const SLOTS: u16 = 3;
/// The function that follows the helpers. It takes two arguments.
pub const OWN: usize = Helper::ALL.len();

pub struct Draft {
    pub manifest: Manifest<'static>,
    pub well_known: u16,
    pub atoms: StringPoolWriter,
    pub functions: Vec<Function>,
    pub exports: Vec<u16>,
    pub code: Vec<u8>,
    pub constants: Vec<Word>,
    pub words: Vec<Word>,
    pub text: Vec<u8>,
}

impl Draft {
    /// One atom, one constant, the helpers, and a function with this code.
    pub fn of(code: Code<'_>) -> Draft {
        let mut draft = Draft {
            manifest: Manifest::new("test", Engine::Erlang),
            well_known: atom::WELL_KNOWN.len() as u16,
            atoms: StringPoolWriter::default(),
            functions: Vec::new(),
            exports: Vec::new(),
            code: Vec::new(),
            constants: vec![Word::int(1 << 20)],
            words: Vec::new(),
            text: Vec::new(),
        };
        draft.atom(b"pooled");
        Helper::ALL.iter().for_each(|helper| draft.function(helper.function().2, &[RETURN]));
        draft.function(2, code);
        draft
    }

    pub fn least() -> Draft {
        Draft::of(&[RETURN])
    }

    pub fn atom(&mut self, bytes: &[u8]) -> Key {
        self.atoms.insert(&bytes.iter().map(|&it| it.into()).collect::<Vec<u16>>()).unwrap()
    }

    pub fn function(&mut self, arity: u8, code: Code<'_>) {
        let (offset, module, name) = (self.code.len() as u32, Key::FIRST_POOLED, Key(0));
        let (registers, slots) = (REGISTERS, SLOTS);
        self.functions.push(Function { offset, arity, registers, slots, module, name });
        for (opcode, operands) in code {
            opcode.encode(operands, &mut self.code).unwrap();
        }
    }
}

impl Assemble for Draft {
    fn writer(&self) -> PackageWriter {
        let table = |words: &[Word]| -> Vec<u8> {
            let words = [words.len() as u32].into_iter().chain(words.iter().map(|it| it.0));
            words.flat_map(u32::to_le_bytes).collect()
        };
        let literals = [table(&self.constants), table(&self.words), self.text.clone()];
        let mut writer = PackageWriter::default();
        writer
            .set(Section::Manifest, self.manifest.to_bytes().unwrap())
            .set(Section::Strings, self.atoms.to_bytes(self.well_known).unwrap())
            .set(Section::Functions, self.functions.iter().flat_map(|it| it.to_bytes()).collect())
            .set(Section::Code, [&self.code[..], &[0; Unit::PADDING]].concat())
            .set(Section::Literals, literals.concat())
            .set(Section::Exports, self.exports.iter().flat_map(|it| it.to_le_bytes()).collect());
        writer
    }
}
