//! Builds packages that no compiler would, always under a valid checksum.

use mote_isa::js::{
    Flags, Function, FunctionKind, Global, GlobalKind, Handler, Opcode, Prologue, Unit,
};
use mote_isa::well_known;
use mote_package::write::{NumberPoolWriter, PackageWriter, StringPoolWriter};
use mote_package::{Engine, Key, Manifest, Section};

use crate::verdicts::Assemble;

pub type Code<'a> = &'a [(Opcode, &'a [i32])];

pub const RETURN: (Opcode, &[i32]) = (Opcode::ReturnUndefined, &[]);
pub const FRAME_SIZE: u8 = 8;

pub struct Draft {
    pub manifest: Manifest<'static>,
    pub well_known: u16,
    pub strings: StringPoolWriter,
    pub globals: Vec<Global>,
    pub functions: Vec<Function>,
    pub code: Vec<u8>,
    pub handlers: Vec<Handler>,
}

impl Draft {
    /// One string, one number, one global, and these functions.
    pub fn of(functions: &[Code<'_>]) -> Draft {
        let mut draft = Draft {
            manifest: Manifest::new("test", Engine::JavaScript),
            well_known: well_known::COUNT,
            strings: StringPoolWriter::default(),
            globals: Vec::new(),
            functions: Vec::new(),
            code: Vec::new(),
            handlers: Vec::new(),
        };
        let name = draft.string("a pooled string");
        draft.globals.push(Global { name, kind: GlobalKind::Var });
        functions.iter().for_each(|code| draft.function(code));
        draft
    }

    pub fn least() -> Draft {
        Draft::of(&[&[RETURN]])
    }

    pub fn string(&mut self, text: &str) -> Key {
        self.strings.insert(&text.encode_utf16().collect::<Vec<_>>()).unwrap()
    }

    pub fn function(&mut self, code: Code<'_>) {
        let (offset, kind) = (self.code.len() as u32, FunctionKind::Plain);
        self.functions.push(Function { offset, name: well_known::EMPTY, length: 0, kind });
        let flags = Flags::STRICT;
        let prologue = Prologue { frame_size: FRAME_SIZE, parameters: 0, flags, shortcut: 0 };
        self.code.extend(prologue.to_bytes());
        for (opcode, operands) in code {
            opcode.encode(operands, &mut self.code).unwrap();
        }
    }

    /// Changes the first function's prologue.
    pub fn with_prologue(mut self, change: impl FnOnce(&mut Prologue)) -> Draft {
        let bytes = self.code.first_chunk_mut().unwrap();
        let mut prologue = Prologue::from_bytes(*bytes);
        change(&mut prologue);
        *bytes = prologue.to_bytes();
        self
    }
}

impl Assemble for Draft {
    fn writer(&self) -> PackageWriter {
        let mut numbers = NumberPoolWriter::default();
        numbers.insert(0.5).unwrap();
        let mut writer = PackageWriter::default();
        writer
            .set(Section::Manifest, self.manifest.to_bytes().unwrap())
            .set(Section::Strings, self.strings.to_bytes(self.well_known).unwrap())
            .set(Section::Numbers, numbers.to_bytes())
            .set(Section::Globals, self.globals.iter().flat_map(|it| it.to_bytes()).collect())
            .set(Section::Functions, self.functions.iter().flat_map(|it| it.to_bytes()).collect())
            .set(Section::Code, [&self.code[..], &[0; Unit::PADDING]].concat())
            .set(Section::Handlers, self.handlers.iter().flat_map(|it| it.to_bytes()).collect());
        writer
    }
}
