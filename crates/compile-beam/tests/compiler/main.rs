//! The compiler, on .beam files that are put together here, so that no Erlang is needed.

mod assembler;
mod linking;
mod lowering;
mod reading;

use std::io;

use assembler::{Module, op::*};
use mote_compile_beam::{Beam, Error, Modules, Options, Warning, compile};
use mote_isa::beam::{Helper, Listing};
use mote_isa::verify::verify;
use mote_package::{Engine, Manifest};

/// A library that has only the helpers, unless more is added, and an OTP.
struct World {
    library: Vec<Vec<u8>>,
    otp: Vec<Module>,
}

impl Modules for World {
    fn library(&self) -> &[Vec<u8>] {
        &self.library
    }

    fn find(&self, module: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.otp.iter().find(|it| it.name() == module).map(Module::to_bytes))
    }
}

impl World {
    fn new() -> World {
        let mut modules: Vec<Module> = Vec::new();
        for (module, name, arity) in Helper::ALL.map(Helper::function) {
            if modules.last().is_none_or(|last| last.name() != module) {
                modules.push(Module::new(module));
            }
            modules.last_mut().unwrap().export(name, arity).op(RETURN, []);
        }
        World { library: modules.iter().map(Module::to_bytes).collect(), otp: Vec::new() }
    }

    fn compile(&self, bytes: Vec<u8>, options: &Options) -> Result<(Vec<u8>, Vec<Warning>), Error> {
        compile(&[Beam { path: "main.beam".into(), bytes }], self, options)
    }

    fn build(&self, main: &Module) -> Built {
        self.build_with(main, &options())
    }

    /// Also has the package verified.
    fn build_with(&self, main: &Module, options: &Options) -> Built {
        let (bytes, warnings) = self.compile(main.to_bytes(), options).unwrap();
        let package = verify(&bytes, &mut [0; 1024]).unwrap();
        let unit = package.unit().beam().unwrap();
        Built {
            listing: Listing(unit).to_string(),
            text: unit.literals.text.to_vec(),
            words: unit.literals.words.len(),
            warnings: warnings.iter().map(Warning::to_string).collect(),
        }
    }

    fn refusal(&self, bytes: Vec<u8>) -> String {
        self.compile(bytes, &options()).unwrap_err().to_string()
    }
}

fn options() -> Options<'static> {
    Options::new(Manifest::new("test", Engine::Erlang))
}

/// The module `main`, whose `start/0` does nothing.
fn main_module() -> Module {
    let mut module = Module::new("main");
    module.export("start", 0).op(RETURN, []);
    module
}

struct Built {
    listing: String,
    text: Vec<u8>,
    words: usize,
    warnings: Vec<String>,
}

impl Built {
    fn has(&self, function: &str) -> bool {
        self.listing.contains(&format!(" {function}: registers"))
    }

    /// A function's instructions, with each label as the place among them that it leads to.
    fn code(&self, function: &str) -> Vec<String> {
        let (_, rest) = self.listing.split_once(&format!(" {function}: registers")).unwrap();
        let lines = rest.lines().skip(1).map_while(|line| line.trim().split_once("  "));
        let (offsets, code): (Vec<_>, Vec<_>) = lines.unzip();
        let relabel = |part: &str| {
            let (offset, rest) = part.split_at(part.bytes().take_while(u8::is_ascii_digit).count());
            format!("@{}{rest}", offsets.iter().position(|it| *it == offset).unwrap())
        };
        let line = |line: &&str| {
            let mut parts = line.split('@');
            parts.next().unwrap().to_owned() + &String::from_iter(parts.map(relabel))
        };
        code.iter().map(line).collect()
    }
}
