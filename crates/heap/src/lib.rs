//! Tagged words, the process block, and its collector.
//!
//! Allocation never collects. When a [`Heap`] is full, the engine abandons the instruction that it
//! was running, gives up its [`Parts`] of the block, has the kernel make room, and runs the
//! instruction again. So objects move only between instructions, when every reference is in a root
//! or on the stack, and code that allocates has nothing to root. The borrow checker holds it to that:
//!
//! ```compile_fail,E0499
//! # use mote_heap::*;
//! fn hold_across_a_collection(block: &mut Block, policy: Policy) -> Result<Word, Error> {
//!     let mut heap = block.parts(&[])?.heap;
//!     let vector = heap.allocate(Header::new(Layout::Vector, 1), Word::ZERO)?;
//!     block.collect(policy, |_, _| {})?;
//!     Ok(heap.get(vector + 1)?)
//! }
//! ```

#![no_std]
#![forbid(unsafe_code)]

#[cfg(target_endian = "big")]
compile_error!("ROM images and the bytes of strings are little-endian");

mod block;
mod collector;
mod header;
mod heap;
mod word;

pub use block::{Block, Need, Parts, Policy, StackVisitor};
pub use header::{Header, Layout};
pub use heap::Heap;
pub use word::{Address, Tag, Word};

/// Work on a [`Heap`] gave nothing. It is a fault, unless [`Heap::refusal`] or the engine has noted
/// another cause. It carries none itself, so a result of up to two words comes back in registers, and
/// passing one on is a single branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop;

/// For work that does not allocate.
impl From<Stop> for Error {
    #[inline(always)]
    fn from(_: Stop) -> Error {
        Error::Fault
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
pub enum Error {
    /// A reference led outside the block, or to the wrong kind of object.
    Fault,
    /// There is no room.
    Full,
    /// No header could give the object's length.
    TooLarge,
}

/// Takes so many zeroed items off the front of the buffer.
pub fn carve<'a, T: bytemuck::Pod>(
    buffer: &mut &'a mut [u64],
    count: usize,
) -> Option<&'a mut [T]> {
    let size = count * size_of::<T>();
    let slots = buffer.split_off_mut(..size.div_ceil(8))?;
    slots.fill(0);
    let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(slots);
    bytemuck::try_cast_slice_mut(bytes.get_mut(..size)?).ok()
}
