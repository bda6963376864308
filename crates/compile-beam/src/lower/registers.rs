//! Fits BEAM's x and float registers, and our own scratch ones, into the machine's x registers.

use std::collections::BTreeSet;

use mote_isa::beam::{Function, Register};

use crate::Map;
use crate::read::{Code, Op, Operand};

/// Arguments must keep their numbers. The registers between them and the last that a byte can name
/// are left for scratch.
const ARGUMENTS: usize = Function::MOST_ARITY as usize;
const NEAR: usize = Register::FIRST_Y as usize;

#[derive(Debug)]
pub struct Registers {
    /// Where the x registers past the arguments go.
    high: Map<u16, usize>,
    floats: Map<u16, usize>,
    first_scratch: usize,
    next_scratch: usize,
}

impl Registers {
    pub fn new(arity: u8, ops: &[Op]) -> Registers {
        let (mut high, mut floats, mut low) =
            (BTreeSet::new(), BTreeSet::new(), arity.max(1).into());
        for op in ops {
            low = unnamed(op).min(ARGUMENTS).max(low);
            let flat = op.operands.iter().flat_map(|operand| match operand {
                Operand::List(operands) => operands,
                _ => std::slice::from_ref(operand),
            });
            for operand in flat {
                match *operand {
                    Operand::X(x) if usize::from(x) < ARGUMENTS => {
                        low = low.max(usize::from(x) + 1)
                    }
                    Operand::X(x) => drop(high.insert(x)),
                    Operand::Float(float) => drop(floats.insert(float)),
                    _ => {}
                }
            }
        }
        let first_scratch = ARGUMENTS.min(low + high.len() + floats.len());
        let mut free = (low..ARGUMENTS).chain(NEAR..);
        let high = high.into_iter().zip(&mut free).collect();
        let floats = floats.into_iter().zip(&mut free).collect();
        Registers { high, floats, first_scratch, next_scratch: first_scratch }
    }

    /// There is none for a register past the machine's last.
    pub fn x(&self, x: u16) -> Option<Register> {
        fit(self.high.get(&x).copied().unwrap_or(x.into()))
    }

    pub fn float(&self, float: u16) -> Option<Register> {
        fit(*self.floats.get(&float)?)
    }

    pub fn scratch(&mut self) -> Option<Register> {
        self.next_scratch += 1;
        fit(self.next_scratch - 1).filter(|_| self.next_scratch <= NEAR)
    }

    /// How many scratch registers are in use.
    pub fn mark(&self) -> usize {
        self.next_scratch - self.first_scratch
    }

    pub fn release(&mut self, mark: usize) {
        self.next_scratch = self.first_scratch + mark;
    }
}

fn fit(x: usize) -> Option<Register> {
    u8::try_from(x).ok().filter(|&x| x < u8::MAX).map(Register::X)
}

/// How many x registers an instruction may fill without naming them.
fn unnamed(op: &Op) -> usize {
    match op.code {
        Code::TryCase | Code::Catch | Code::Raise => 3,
        _ => 0,
    }
}
