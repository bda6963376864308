//! What the engines run on: one buffer, shared among preempted processes that each own a block of it.
//!
//! The kernel names no engine. Whoever drives it asks for the [next turn](Kernel::next), has the right
//! engine run that process, and says how the turn ended. Meanwhile the engine asks here for memory,
//! messages and new processes.
//!
//! Any call that may take memory may also move or collect any block, the caller's included.

#![no_std]
#![forbid(unsafe_code)]

mod apps;
mod arena;
mod board;
mod chunks;
mod claims;
mod console;
mod events;
mod exits;
#[cfg(feature = "testing")]
mod famine;
mod foreign;
mod inspection;
mod listeners;
mod mailbox;
mod memory;
mod message;
mod names;
mod post;
mod process;
mod scheduler;
mod sending;
mod shortage;
mod sizes;
mod status;
mod store;
mod ties;
mod timers;
mod traits;
mod words;

pub use apps::App;
pub use board::{Board, NoBoard, Stream};
use bytemuck::{Pod, Zeroable};
pub use claims::Resource;
pub use console::Console;
pub use events::{Event, Events};
pub use exits::Reason;
#[cfg(feature = "testing")]
pub use famine::Famine;
pub use foreign::Foreign;
pub use inspection::Details;
pub use message::{Mail, Message};
use mote_heap::{Error, Policy, StackVisitor};
pub use post::{FindReceiver, Parcel, Refusal, weight};
pub use process::{Index, Pid};
pub use scheduler::{Next, Priority};
pub use status::{Failure, Statistics, Status};
pub use store::{DataError, DataRequest, Stage};
pub use ties::Tie;
pub use traits::Traits;

use self::arena::{Arena, Chunk};
use self::chunks::Table;

/// A fault here is a fault of the process that was being served.
pub type Result<T> = core::result::Result<T, Error>;

/// Of work that takes no memory, and so can only fault. A small chip returns it in registers.
pub type Checked<T> = core::result::Result<T, mote_heap::Stop>;

/// The start of the buffer. The arena is the rest.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct State {
    writer: Pid,
    serial: u64,
    tables: [Chunk; Table::COUNT],
    queues: [scheduler::Queue; scheduler::QUEUES],
    processes: process::Census,
    timers: u32,
    /// The processes that last began to wait, whose blocks have been left as they were.
    resting: [Index; memory::RESTING],
    /// A bit for each app whose first process has ended, until that is reported.
    ended_apps: u32,
    /// How many turns in a row the writer has ended with the console.
    held_turns: u32,
    /// How many processes are waiting for the store, and whose turn it is.
    requests: u32,
    asker: Index,
}

const STATE_SLOTS: usize = size_of::<State>() / 8;
const FIXED_SLOTS: usize = STATE_SLOTS + size_of::<arena::State>() / 8;

#[derive(Debug)]
pub struct Kernel<'a> {
    state: &'a mut State,
    arena: Arena<'a>,
    policy: Policy,
    /// How to find the references on a stack, for each engine.
    visitors: &'static [StackVisitor],
    /// The reductions left in this turn. Work is charged once it is done, so it may go below zero.
    pub fuel: i32,
    /// What it started with.
    granted: i32,
    /// Whether this turn is urgent and has had no collection.
    is_urgent: bool,
    /// Whether the firmware answers [requests](Self::data_request).
    pub has_store: bool,
    pub statistics: Statistics,
    #[cfg(feature = "testing")]
    pub famine: Famine,
}

impl<'a> Kernel<'a> {
    /// About how many simple steps, such as words copied, one reduction pays for.
    pub const STEPS_PER_REDUCTION: usize = 16;

    /// The memory need not be zeroed. It gives `None` if that is too little even for no apps.
    pub fn new(
        memory: &'a mut [u64],
        policy: Policy,
        visitors: &'static [StackVisitor],
    ) -> Option<Self> {
        let usable = memory.len().min(sizes::LARGEST);
        let (fixed, slots) = memory.get_mut(..usable)?.split_at_mut_checked(FIXED_SLOTS)?;
        fixed.fill(0);
        let (state, arena) = fixed.split_at_mut_checked(STATE_SLOTS)?;
        Some(Kernel {
            state: bytemuck::try_from_bytes_mut(bytemuck::must_cast_slice_mut(state)).ok()?,
            arena: Arena {
                state: bytemuck::try_from_bytes_mut(bytemuck::must_cast_slice_mut(arena)).ok()?,
                slots,
            },
            policy,
            visitors,
            fuel: 0,
            granted: 0,
            is_urgent: false,
            has_store: false,
            statistics: Statistics::default(),
            #[cfg(feature = "testing")]
            famine: Famine::default(),
        })
    }

    /// The same kernel for a shorter while. Its statistics are a copy.
    pub fn reborrow(&mut self) -> Kernel<'_> {
        let arena = Arena { state: self.arena.state, slots: self.arena.slots };
        Kernel { state: self.state, arena, ..*self }
    }

    /// What an app takes of the buffer outside its quota, at most.
    pub const BYTES_PER_APP: usize = 2 * size_of::<apps::Account>();

    pub fn bytes_in_use(&self) -> usize {
        8 * (FIXED_SLOTS + self.arena.used())
    }

    /// Lends a little of the memory that no chunk has, or failing that one slot.
    pub fn with_scratch<T>(&mut self, work: impl FnOnce(&mut [u64]) -> T) -> T {
        self.with_scratch_up_to(512, work)
    }

    pub fn with_scratch_up_to<T>(&mut self, slots: usize, work: impl FnOnce(&mut [u64]) -> T) -> T {
        let untouched = self.arena.untouched();
        match untouched.get_mut(..untouched.len().min(slots)) {
            Some(scratch @ [_, ..]) => work(scratch),
            _ => work(&mut [0]),
        }
    }

    /// A number below 2^30 that has not been given lately.
    pub fn next_serial(&mut self) -> u32 {
        self.next_unique() as u32 % (1 << 30)
    }

    /// A number above any that has been given.
    pub fn next_unique(&mut self) -> u64 {
        self.state.serial = self.state.serial.wrapping_add(1);
        self.state.serial
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn charge(&mut self, steps: usize) {
        self.fuel = self.fuel.saturating_sub_unsigned((steps / Self::STEPS_PER_REDUCTION) as u32);
    }
}
