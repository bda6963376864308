//! A process while it runs: its block taken apart, and the few things that live only for a slice.

pub use mote_heap::Stop;
use mote_heap::{Address, Block, Heap, Need, Parts, Word};
use mote_isa::js::frame;
use mote_kernel::{Board, Console, Kernel};

use crate::bindings::{Hook, Landmark};
use crate::cache::Cache;
use crate::interpreter::{Cursor, Link};
use crate::natives::Values;
use crate::object::{Object, Shape, rom_binding};
use crate::pace::Tasks;
use crate::program::{CodeAddress, Program, UnitId};
use crate::value::{Value, immediate};

/// Why an instruction gave a [`Stop`] and no result. The machine keeps it, so that no function
/// between the one that stops and the one that asks has to pass it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
pub enum Cause {
    /// The code broke a rule that the verifier cannot check. It ends the process.
    Fault,
    /// There is no room. The instruction has changed nothing, and will run again.
    Full,
    /// No room would be enough. It ends the process.
    TooLarge,
    /// It threw [`Machine::thrown`].
    Throw,
    /// It pushed a frame, which will deliver the result.
    Entered,
    /// It did a bounded piece of work that no program can see, and will run again to do more.
    Unfinished,
}

/// Why the machine has stopped running instructions.
#[derive(Clone, Copy, Debug)]
pub enum Pause {
    Preempted,
    /// Its outermost frame has returned this.
    Idle(Value),
    /// The next instruction calls this native, which needs more than the block.
    Request(u8, Values),
}

pub type Result<T = Value> = core::result::Result<T, Stop>;

impl From<mote_heap::Error> for Cause {
    #[inline(always)]
    fn from(error: mote_heap::Error) -> Cause {
        match error {
            mote_heap::Error::Fault => Cause::Fault,
            mote_heap::Error::Full => Cause::Full,
            mote_heap::Error::TooLarge => Cause::TooLarge,
        }
    }
}

/// For checks that are made with no machine at hand.
impl From<Stop> for Cause {
    #[inline(always)]
    fn from(_: Stop) -> Cause {
        Cause::Fault
    }
}

pub trait OrFault<T> {
    fn or_fault(self) -> Result<T>;
}

impl<T> OrFault<T> for Option<T> {
    #[inline(always)]
    fn or_fault(self) -> Result<T> {
        self.ok_or(Stop)
    }
}

/// The process's roots. Each starts as the hole, and the package's globals follow them.
#[derive(Clone, Copy, Debug)]
pub enum Root {
    /// Where to go on, between turns. At first, the function to start with.
    Pc,
    /// Holds undefined, so that the cache has a place to point to for a missing property.
    Undefined,
    Overlay,
    /// The weak set of shapes and of names made at run time.
    Unique,
    /// The library's own.
    State,
    LastThrow,
    /// The last number given to a symbol or a prototype to hash by.
    LastId,
    /// No longer the hole once some prototype may have elements.
    IndexedPrototypes,
    /// How far an unfinished instruction has got with its long work.
    Journal,
    /// An object of the global `let` and `const` bindings that guests have declared.
    Lexicals,
    /// What it keeps for the firmware.
    Desk,
    FirstGlobal,
}

impl Root {
    #[inline(always)]
    pub const fn address(self) -> Address {
        Address(Block::ROOTS.0 + self as u32)
    }
}

/// Where a global is in the block, and where a binding of the library is in the ROM image.
#[inline(always)]
pub fn global_address(index: usize) -> Address {
    Root::FirstGlobal.address() + index
}

/// The busiest fields come first, where the short instructions of a small chip reach them.
#[repr(C)]
pub struct Machine<'a> {
    pub heap: Heap<'a>,
    /// Frames grow down from `stack_base`. In a roomy block the slice goes on past that.
    pub stack: &'a mut [u64],
    pub stack_base: usize,
    /// Where the running frame starts in `stack`.
    pub frame: usize,
    pub cache: Cache<'a>,
    pub program: &'a Program<'a>,
    pub board: &'a mut dyn Board,
    pub pc: CodeAddress,
    /// The reductions left in this slice. An instruction always finishes, so it may go below zero.
    pub fuel: i32,
    pub cursor: Cursor<'a>,
    /// Where the running instruction's result goes.
    pub link: Link,
    pub thrown: Value,
    /// What the running instruction has asked for, in case it gets [`Cause::Full`].
    pub need: Need,
    pub tasks: Tasks,
    cause: Cause,
    pub console: Console,
    /// Set when the slice is to end whatever fuel is left.
    pub pause: Option<Pause>,
}

impl<'a> Machine<'a> {
    /// How far past a frame the fast loop looks when it does without bounds checks on registers:
    /// one frame of the largest size, and its caller.
    pub const REGISTER_REACH: usize = 512;

    /// The scratch space of a *roomy* block, which has that reach and then the largest cache.
    pub const ROOMY_SCRATCH: usize = Self::REGISTER_REACH + Cache::MOST_SLOTS;

    pub fn new(
        parts: Parts<'a>,
        program: &'a Program<'a>,
        board: &'a mut dyn Board,
        fuel: i32,
    ) -> Result<Self> {
        let Parts { heap, upper, stack_base, stack_top } = parts;
        let roomy = upper.len() >= stack_base + Self::ROOMY_SCRATCH;
        let stack_end = stack_base + if roomy { Self::REGISTER_REACH } else { 0 };
        let (stack, scratch) = upper.split_at_mut_checked(stack_end).or_fault()?;
        Ok(Machine {
            pc: CodeAddress::from_word(heap.get(Root::Pc.address())?),
            heap,
            stack,
            stack_base,
            frame: stack_top,
            cache: Cache::new(scratch),
            program,
            board,
            console: Console::Free,
            fuel,
            cursor: Cursor::NOWHERE,
            link: Link::OUTERMOST,
            thrown: Value::UNDEFINED,
            need: Need::default(),
            tasks: Tasks::default(),
            cause: Cause::Fault,
            pause: None,
        })
    }

    /// Any [`Stop`] that is not made here, or by an allocation, is a fault.
    #[inline(always)]
    pub fn stop(&mut self, cause: Cause) -> Stop {
        self.cause = cause;
        Stop
    }

    /// Of the [`Stop`] that the running instruction has given.
    #[inline]
    pub fn cause(&self) -> Cause {
        match self.cause {
            Cause::Fault => self.heap.refusal().map_or(Cause::Fault, Cause::from),
            cause => cause,
        }
    }

    #[inline(always)]
    pub fn forget_cause(&mut self) {
        self.cause = Cause::Fault;
        self.heap.forget_refusal();
    }

    pub fn is_roomy(&self) -> bool {
        self.stack.len() > self.stack_base
    }

    /// Spends reductions on `steps` of simple work, such as words copied or characters compared.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn charge(&mut self, steps: usize) {
        self.fuel = self.fuel.saturating_sub_unsigned((steps / Self::STEPS_PER_REDUCTION) as u32);
    }

    pub const STEPS_PER_REDUCTION: usize = Kernel::STEPS_PER_REDUCTION;

    /// The most steps that a native takes in one call, when it is able to stop part of the way.
    pub const STEPS_PER_CALL: usize = 1024;

    pub fn register(&self, register: u8) -> Result {
        if register >= frame::FIRST_CONSTANT && self.pc.unit() == UnitId::LIBRARY {
            let word =
                Word::immediate(immediate::CONSTANT, (register - frame::FIRST_CONSTANT).into());
            let number = i32::from(register) - i32::from(frame::CONSTANT_ZERO);
            return Ok(if number < -1 { Value::word(word) } else { Value::int(number) });
        }
        self.stack.get(self.frame + usize::from(register)).copied().map(Value::from_bits).or_fault()
    }

    pub fn set_register(&mut self, register: u8, value: Value) -> Result<()> {
        *self.stack.get_mut(self.frame + usize::from(register)).or_fault()? = value.bits();
        Ok(())
    }

    pub fn word_at(&self, at: Address) -> Result<Word> {
        self.heap.get(at)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn set_word(&mut self, at: Address, word: Word) -> Result<()> {
        self.heap.set(at, word)
    }

    pub fn load(&self, word: Word) -> Result {
        Value::load(&self.heap, word)
    }

    /// Allocates for some numbers. A small whole number always becomes an integer, even if arithmetic
    /// left it a double, so a count that the library puts in a slot can be read with `to_count`.
    pub fn store(&mut self, value: Value) -> Result<Word> {
        value.as_exact_int().map_or(value, Value::int).store(&mut self.heap)
    }

    pub fn value_at(&self, at: Address) -> Result {
        self.load(self.word_at(at)?)
    }

    /// Allocates for some numbers, before it writes.
    pub fn set_value(&mut self, at: Address, value: Value) -> Result<()> {
        let word = self.store(value)?;
        self.set_word(at, word)
    }

    pub fn root(&self, root: Root) -> Result<Word> {
        self.word_at(root.address())
    }

    pub fn set_root(&mut self, root: Root, word: Word) -> Result<()> {
        self.set_word(root.address(), word)
    }

    /// One of the library's bindings. While the ROM image is being made, they are this block's globals.
    pub fn binding(&self, index: usize) -> Result<Word> {
        rom_binding(&self.heap, index).map_or_else(|| self.word_at(global_address(index)), Ok)
    }

    pub fn landmark(&self, landmark: Landmark) -> Result<Object> {
        self.binding(landmark.binding()).map(|word| Object(word.address()))
    }

    #[inline(always)]
    pub fn landmark_shape(&self, landmark: Landmark) -> Result<Shape> {
        Ok(Shape(self.binding(landmark.binding())?.address()))
    }

    #[inline(always)]
    pub fn hook(&self, hook: Hook) -> Result<Word> {
        self.binding(hook.binding())
    }

    /// A number for something to hash by, since its address will change.
    pub fn next_id(&mut self) -> Result<u32> {
        let id = self.root(Root::LastId)?.to_count() + 1;
        self.set_root(Root::LastId, Word::count(id))?;
        Ok(id as u32)
    }
}
