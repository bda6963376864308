//! Chooses the short forms of instructions.
//!
//! The fast loop has room for only the commonest. The general step runs the others at no cost in
//! flash, so they are for code that runs once.

use mote_isa::js::Instruction::*;
use mote_isa::well_known;
use mote_package::Key;

use crate::ir::{Action, Code, Instruction, Register};

const PROTOTYPE: Key = well_known::name("prototype");

/// Takes code whose registers are allocated.
pub fn shorten(code: &mut Code) {
    for step in &mut code.steps {
        let Action::Run(instruction) = &mut step.action else { continue };
        *instruction = match *instruction {
            LoadInt { to, value } if let Ok(value) = value.try_into() => LoadByte { to, value },
            GetGlobal { to, global: global @ ..256 } => GetLowGlobal { to, global },
            GetOuter { to, depth: 0, slot: slot @ ..256 } => GetCaptured { to, slot },
            GetNamed { to, object: Register::THIS, key } => GetOfThis { to, key },
            SetNamed { object: Register::THIS, key, value } => SetOfThis { key, value },
            _ => continue,
        };
    }
}

/// Takes an instruction as it was lowered, when `this` stands for no scope.
pub fn for_running_once(instruction: Instruction) -> Instruction {
    match instruction {
        SetGlobal { global: global @ ..256, value } => SetLowGlobal { global, value },
        NewClosure { to, function: function @ ..256, scope: Register::THIS } => {
            NewFunction { to, function }
        }
        GetNamed { to, object, key: PROTOTYPE } => GetPrototype { to, object },
        long => long,
    }
}
