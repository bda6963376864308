//! What the machine and its package have room for.

use mote_isa::card::{Class, Entry, Member, Signature, Source, Unit};

use crate::Diagnostic;
use crate::tree::{Program, Span};

pub struct Limit {
    pub most: usize,
    /// It ends the sentence "there can be at most so many".
    what: &'static str,
    help: &'static str,
}

impl Limit {
    pub fn check(&self, program: &Program, span: &Span, needed: usize) -> Result<(), Diagnostic> {
        if needed <= self.most { Ok(()) } else { Err(self.passed(program, span, needed)) }
    }

    pub fn passed(&self, program: &Program, span: &Span, needed: usize) -> Diagnostic {
        let Limit { most, what, help } = self;
        let message = format!("there can be at most {most} {what}, and this makes {needed}");
        Diagnostic::at(&program.files, span, message).with_help(*help)
    }
}

const SPLIT_METHOD: &str = "split the method";
const SPLIT_APP: &str = "split the app";
const USE_ARRAY: &str = "keep some of them in an array; an `int` takes two cells";

pub const REGISTERS: Limit = Limit {
    most: Source::REGISTERS as usize,
    what: "registers in a method's frame",
    help: "split the method, or use fewer variables at once; an `int` takes two registers",
};
pub const PARAMETERS: Limit = Limit {
    most: Signature::MOST as usize,
    what: "cells of references, or of numbers, among a method's parameters",
    help: USE_ARRAY,
};
pub const JUMP: Limit = Limit {
    most: i16::MAX as usize,
    what: "bytes between a jump and its target",
    help: SPLIT_METHOD,
};
pub const CODE: Limit =
    Limit { most: Unit::MAX_CODE, what: "bytes of code in a package", help: SPLIT_APP };
pub const METHODS: Limit =
    Limit { most: Member::MOST_METHODS, what: "methods in a package", help: SPLIT_APP };
pub const CLASSES: Limit =
    Limit { most: Class::MOST, what: "classes in a package", help: SPLIT_APP };
pub const MEMBERS: Limit = Limit {
    most: u16::MAX as usize,
    what: "virtual methods and interfaces listed by the classes of a package",
    help: SPLIT_APP,
};
pub const POOLED_CLASSES: Limit = Limit {
    most: 1 << u8::BITS,
    what: "classes that a package's code makes, tests for or catches",
    help: SPLIT_APP,
};
pub const SUPER_METHODS: Limit = Limit {
    most: 1 << u8::BITS,
    what: "methods of the library that a package calls through `super`",
    help: SPLIT_APP,
};
pub const SUPERCLASSES: Limit = Limit {
    most: Class::DEEPEST,
    what: "superclasses of a class within its app",
    help: "merge some of them",
};
pub const FIELD_CELLS: Limit = Limit {
    most: u8::MAX as usize,
    what: "cells of references, or of numbers, among the fields that a class declares",
    help: USE_ARRAY,
};
pub const STATIC_CELLS: Limit = Limit {
    most: u16::MAX as usize,
    what: "cells of references, or of numbers, among a package's static fields",
    help: USE_ARRAY,
};
pub const CONTEXTS: Limit = Limit {
    most: Entry::COMMON as usize,
    what: "Java packages with applets in an app",
    help: SPLIT_APP,
};
pub const ENTRIES: Limit = Limit {
    most: Entry::MOST,
    what: "instances and classes with static initialisers in an app",
    help: "gather the static fields that have initialisers into fewer classes",
};
