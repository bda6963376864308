//! The running frame, as the fast loop sees it.

use crate::value::Value;

/// In a roomy block the frame is seen through a window as wide as an operand can reach, so that no
/// access needs a check. The verifier keeps operands inside the frame itself.
pub struct Registers<'a>(pub &'a mut [u64]);

impl<'a> Registers<'a> {
    #[inline(always)]
    pub fn at<const ROOMY: bool>(stack: &'a mut [u64], frame: usize) -> Option<Self> {
        window::<ROOMY>(stack, frame, 256).map(Registers)
    }

    #[inline(always)]
    pub fn lend(&mut self) -> Registers<'_> {
        Registers(self.0)
    }

    #[inline(always)]
    pub fn get(&self, register: u8) -> Option<Value> {
        Some(Value::from_bits(*self.0.get(usize::from(register))?))
    }

    /// For a value that is only passed on, this is the shorter way.
    #[inline(always)]
    pub fn copy(&self, register: u8) -> Option<Value> {
        Value::from_written_bits(*self.0.get(usize::from(register))?)
    }

    #[inline(always)]
    pub fn integer(&self, register: u8) -> Option<i32> {
        Value::int_in(*self.0.get(usize::from(register))?)
    }

    #[inline(always)]
    pub fn set(&mut self, register: u8, value: Value) -> Option<()> {
        *self.0.get_mut(usize::from(register))? = value.bits();
        Some(())
    }
}

/// The stack from `start` on: in a roomy block, exactly `width` registers of it.
#[inline(always)]
pub fn window<const ROOMY: bool>(
    stack: &mut [u64],
    start: usize,
    width: usize,
) -> Option<&mut [u64]> {
    // No stack is that deep, and knowing so saves a check for overflow.
    let start = start as u32 as usize;
    if ROOMY { stack.get_mut(start..start + width) } else { stack.get_mut(start..) }
}
