//! The fast loop.
//!
//! Every `?` in it means the same: this instruction needs the general step. So an arm changes nothing
//! that can be seen, and keeps nothing that it allocated, unless it finishes. The loop never throws, or lends
//! a native the machine. Its state is in locals, and is saved once, on the way out.

use core::convert::Infallible;
use core::hint::cold_path;

use mote_heap::{Heap, Word};
use mote_isa::js::{Flags, FunctionKind, Prologue, Types, frame, op};
use mote_package::Key;
use mote_package::instruction_set::Window;

use super::arithmetic::*;
use super::operators::quick_type;
use super::properties::*;
use super::scopes::{as_scope, new_scope, outer_slot, scope_slot};
use super::{Delivery, Link};
use crate::bindings::Landmark;
use crate::cache::{Access, Cache, GLOBAL_SCOPE};
use crate::machine::{Machine, global_address};
use crate::natives::quick;
use crate::object::{Closure, Shape, rom_binding as binding};
use crate::program::{CodeAddress, Program, UnitId};
use crate::value::{Value, constant};

/// Where the loop has got to.
struct Cursor<'a> {
    code: &'a [u8],
    unit: UnitId,
    pc: usize,
    frame: usize,
    fuel: i32,
}

/// The running frame. In a roomy block it is seen through a window as wide as an operand can reach,
/// so that no access needs a check. The verifier keeps operands inside the frame itself.
struct Registers<'a>(&'a mut [u64]);

impl<'a> Registers<'a> {
    #[inline(always)]
    fn at<const ROOMY: bool>(stack: &'a mut [u64], frame: usize) -> Option<Self> {
        window::<ROOMY>(stack, frame, 256).map(Registers)
    }

    #[inline(always)]
    fn get(&self, register: u8) -> Option<Value> {
        Value::from_written_bits(*self.0.get(usize::from(register))?)
    }

    #[inline(always)]
    fn set(&mut self, register: u8, value: Value) -> Option<()> {
        self.0.get_mut(usize::from(register)).map(|bits| *bits = value.bits())
    }
}

/// The stack from `start` on: in a roomy block, exactly `width` registers of it.
#[inline(always)]
fn window<const ROOMY: bool>(stack: &mut [u64], start: usize, width: usize) -> Option<&mut [u64]> {
    // No stack is that deep, and knowing so saves a check for overflow.
    let start = start as u32 as usize;
    if ROOMY { stack.get_mut(start..start + width) } else { stack.get_mut(start..) }
}

/// A call that is ready to be made.
struct Call<'a> {
    callee: Value,
    this: Value,
    arguments: &'a [u8],
    link: Link,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn go_to(&mut self, program: &Program<'a>, address: CodeAddress) {
        self.switch_to(program, address.unit());
        self.pc = address.offset() as usize;
    }

    /// A branch, which is predicted, where choosing the code afresh would make every call wait.
    #[inline(always)]
    fn switch_to(&mut self, program: &Program<'a>, unit: UnitId) {
        if unit != self.unit {
            cold_path();
            (self.unit, self.code) = (unit, program.unit(unit).code);
        }
    }

    /// The call that an instruction of `size` bytes, with `count` arguments after it, makes.
    #[inline(always)]
    fn call(
        &self,
        size: usize,
        count: u8,
        to: u8,
        delivery: Delivery,
        callee: Value,
        this: Value,
    ) -> Option<Call<'a>> {
        let end = self.pc + size + usize::from(count);
        let link = Link::new(CodeAddress::new(self.unit, end), to.into(), delivery);
        Some(Call { callee, this, arguments: self.code.get(self.pc + size..end)?, link })
    }

    /// Pushes a frame for a function that has none of the `unusual` flags.
    #[inline(always)]
    fn enter<const ROOMY: bool>(
        &mut self,
        program: &Program<'a>,
        heap: &Heap,
        stack: &mut [u64],
        call: Call,
        unusual: Flags,
    ) -> Option<()> {
        let code = Closure::of(heap, call.callee)?.code;
        let callee_code = if code.unit() == self.unit {
            self.code
        } else {
            cold_path();
            program.unit(code.unit()).code
        };
        let at = code.offset() as usize;
        let prologue =
            Prologue::from_bytes(*callee_code.get(at..at + Prologue::SIZE)?.first_chunk()?);
        let mut unusual = unusual | Flags::REST | Flags::ARGUMENTS | Flags::NEW_TARGET;
        unusual.set(Flags::SLOPPY_THIS, !call.this.is_object());
        if prologue.flags.intersects(unusual) || prologue.shortcut != 0 {
            return None;
        }
        let size = usize::from(prologue.frame_size);
        let start = self.frame.checked_sub(size)?;
        let frames = window::<ROOMY>(stack, start, Machine::REGISTER_REACH)?;
        *frames.first_chunk_mut()? =
            [call.link.of_frame(prologue.frame_size).0, call.callee.bits(), call.this.bits()];
        for index in 0..usize::from(prologue.parameters) {
            *frames.get_mut(usize::from(frame::FIRST_PARAMETER) + index)? =
                match call.arguments.get(index) {
                    Some(&register) => *frames.get(size + usize::from(register))?,
                    None => Value::UNDEFINED.bits(),
                };
        }
        self.frame = start;
        self.go_to(program, code.plus(Prologue::SIZE as i32));
        Some(())
    }

    /// Spends a reduction, and leaves the loop if it was the last.
    #[inline(always)]
    fn spend(&mut self) -> Option<()> {
        self.fuel -= 1;
        (self.fuel > 0).then_some(())
    }
}

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn run_fast<const ROOMY: bool>(&mut self) {
        let (unit, pc) = (self.pc.unit(), self.pc.offset() as usize);
        let mut cursor = Cursor {
            code: self.program.unit(unit).code,
            unit,
            pc,
            frame: self.frame,
            fuel: self.fuel,
        };
        if let Some(cache) = self.cache.view::<ROOMY>() {
            run::<ROOMY>(&mut cursor, self.program, &mut self.heap, self.stack, &cache);
        }
        (self.pc, self.frame, self.fuel) =
            (CodeAddress::new(cursor.unit, cursor.pc), cursor.frame, cursor.fuel);
    }
}

/// A global's value, unless its slot says that it has none.
#[inline(always)]
fn occupied(heap: &Heap, global: u16) -> Option<Word> {
    let word = *heap.ram().get(global_address(global.into()).index())?;
    (word.0 | constant::PAIR_BIT != constant::UNINITIALIZED.0).then_some(word)
}

#[inline(always)]
#[rustfmt::skip]
fn run<'a, const ROOMY: bool>(
    cursor: &mut Cursor<'a>,
    program: &Program<'a>,
    heap: &mut Heap,
    stack: &mut [u64],
    cache: &Cache,
) -> Option<Infallible> {
    let mut registers = Registers::at::<ROOMY>(stack, cursor.frame)?;

    macro_rules! get { ($register:expr) => { registers.get($register)? } }
    macro_rules! int { ($operand:expr) => { Value::int($operand.into()) } }
    macro_rules! object { ($register:expr) => { get!($register).as_object()? } }
    macro_rules! is { ($register:expr, $types:expr) => {
        quick_type(heap, get!($register))?.intersects(Types::from_bits_retain($types))
    } }

    /// An arm gives its register's new value, or does something, or says whether to jump, or gives
    /// the call to make and the flags that rule it out, or gives the value to return.
    macro_rules! dispatch {
        (
            values { $( $value:ident { $to:ident $(, $a:ident)* } => $result:expr, )+ }
            effects { $( $effect:ident { $($b:ident),* } => $action:expr, )+ }
            jumps { $( $jump:ident { $($c:ident),* ; $target:ident } => $taken:expr, )+ }
            calls { $( $call:ident { $($d:ident),* ; $call_to:ident, $count:ident } => $callee:expr, )+ }
            returns { $( $return:ident { $($e:ident),* } => $returned:expr, )+ }
        ) => {{
            let pc = cursor.pc as u32 as usize;
            let bytes: &Window = cursor.code.get(pc..pc.wrapping_add(size_of::<Window>()))?.first_chunk()?;
            match bytes[0] {
                $(op::$value::FIRST_BYTE => {
                    let op::$value { $to $(, $a)* } = op::$value::read(bytes);
                    let result = $result;
                    registers.set($to, result)?;
                    cursor.pc += op::$value::SIZE;
                })+
                $(op::$effect::FIRST_BYTE => {
                    let op::$effect { $($b,)* .. } = op::$effect::read(bytes);
                    $action?;
                    cursor.pc += op::$effect::SIZE;
                })+
                $(op::$jump::FIRST_BYTE => {
                    let op::$jump { $($c,)* $target } = op::$jump::read(bytes);
                    if $taken {
                        cursor.pc = (cursor.pc + op::$jump::SIZE).wrapping_add_signed($target as isize);
                        cursor.spend()?;
                    } else {
                        cursor.pc += op::$jump::SIZE;
                    }
                })+
                $(op::$call::FIRST_BYTE => {
                    let op::$call { $($d,)* $call_to, $count } = op::$call::read(bytes);
                    let (callee, this, delivery) = $callee;
                    let unusual = if delivery == Delivery::Store { Flags::CLASS } else { Flags::DERIVED };
                    let call = cursor.call(op::$call::SIZE, $count, $call_to, delivery, callee, this)?;
                    if cursor.enter::<ROOMY>(program, heap, stack, call, unusual).is_none() {
                        cold_path();
                        heap.take_back(this.as_object().filter(|_| delivery == Delivery::Construct)?.0);
                        return None;
                    }
                    registers = Registers::at::<ROOMY>(stack, cursor.frame)?;
                    cursor.spend()?;
                })+
                $(op::$return::FIRST_BYTE => {
                    let op::$return { $($e),* } = op::$return::read(bytes);
                    let (mut result, link): (Value, _) = ($returned, Link(get!(frame::LINK).bits()));
                    match link.delivery() {
                        Delivery::Store => {}
                        Delivery::Construct if result.is_object() => {}
                        Delivery::Construct => result = get!(frame::THIS),
                        _ => return None,
                    }
                    registers = Registers::at::<ROOMY>(stack, cursor.frame + link.frame_size())?;
                    registers.set(link.to(), result)?;
                    cursor.frame += link.frame_size();
                    cursor.go_to(program, link.resume_at());
                })+
                op::CallNative::FIRST_BYTE => {
                    let op::CallNative { to, native, arguments } = op::CallNative::read(bytes);
                    let end = pc + op::CallNative::SIZE + usize::from(arguments);
                    let arguments = cursor.code.get(pc + op::CallNative::SIZE..end)?;
                    let result = quick::call(heap, program, registers.0, native, arguments)?;
                    registers.set(to, result)?;
                    cursor.pc = end;
                }
                _ => return None,
            }
        }};
    }

    loop { dispatch! {
        values {
            Move { to, from } => get!(from),
            LoadUndefined { to } => Value::UNDEFINED,
            LoadNull { to } => Value::NULL,
            LoadTrue { to } => Value::TRUE,
            LoadFalse { to } => Value::FALSE,
            LoadHole { to } => Value::HOLE,
            LoadInt { to, value } => Value::int(value),
            LoadWideInt { to, value } => Value::int(value),
            LoadNumber { to, number } => {
                let number = program.unit(cursor.unit).numbers.get(number)?;
                (!number.is_nan()).then_some(Value::double(number))?
            },
            LoadKey { to, key } => {
                let is_its_own_name = Key(key).is_well_known() || cursor.unit == UnitId::PACKAGE && !program.has_aliases;
                is_its_own_name.then_some(Value::key(Key(key)))?
            },

            GetGlobal { to, global } => Value::load(heap, occupied(heap, global)?).ok()?,
            GetByName { to, name } => load(heap, mote_heap::Address(cache.find(Access::Get, GLOBAL_SCOPE, key(name))?.place))?,
            GetLibrary { to, binding } => Value::load(heap, self::binding(heap, binding.into())?).ok()?,
            NewScope { to, parent, size, holes } => new_scope(heap, get!(parent), size, holes).ok()?,
            LoadOuterScope { to } => Value::word(Closure::of(heap, get!(frame::CALLEE))?.scope),
            GetScoped { to, scope, slot } => load(heap, scope_slot(heap, get!(scope), slot)?)?,
            GetOuter { to, depth, slot } => load(heap, outer_slot(heap, get!(frame::CALLEE), depth, slot)?)?,
            NewClosure { to, function, scope } => {
                let function = program.unit(cursor.unit).function(function.into());
                let offset = function.filter(|function| function.kind == FunctionKind::Plain)?.offset;
                let closure = Closure { code: CodeAddress::new(cursor.unit, offset as usize), scope: as_scope(get!(scope)) };
                closure.allocate(heap, binding(heap, Landmark::FunctionShape.binding())?).ok()?.into()
            },

            NewObject { to, capacity } => new_object(heap, binding(heap, Landmark::ObjectShape.binding())?, capacity.min(Shape::LONGEST_CHAIN as u8))?,
            GetNamed { to, object, key } => cached_get(heap, cache, object!(object), self::key(key))?,
            GetLength { to, object } => get_length(heap, cache, get!(object))?,
            GetKeyed { to, object, key } => get_keyed(heap, cache, get!(object), get!(key))?,
            HasProperty { to, key, object } => has_element(heap, object!(object), get!(key)).then_some(Value::TRUE)?,
            InstanceOf { to, value, class } => {
                let last_prototype = binding(heap, Landmark::ObjectPrototype.binding())?;
                Value::bool(instance_of(heap, cache, get!(value), object!(class), last_prototype)?)
            },
            Next { to, iteration } => next_element(heap, object!(iteration))?,

            Add { to, left, right } => add(get!(left), get!(right))?,
            Subtract { to, left, right } => subtract(get!(left), get!(right))?,
            Multiply { to, left, right } => multiply(get!(left), get!(right))?,
            Divide { to, left, right } => divide(get!(left), get!(right))?,
            Remainder { to, left, right } => remainder(get!(left), get!(right))?,
            BitAnd { to, left, right } => bit_and(get!(left), get!(right))?,
            BitOr { to, left, right } => bit_or(get!(left), get!(right))?,
            BitXor { to, left, right } => bit_xor(get!(left), get!(right))?,
            ShiftLeft { to, left, right } => shift_left(get!(left), get!(right))?,
            ShiftRight { to, left, right } => shift_right(get!(left), get!(right))?,
            ShiftRightUnsigned { to, left, right } => shift_right_unsigned(get!(left), get!(right))?,
            AddInt { to, left, right } => add(get!(left), int!(right))?,
            SubtractInt { to, left, right } => subtract(get!(left), int!(right))?,
            MultiplyInt { to, left, right } => multiply(get!(left), int!(right))?,
            BitAndInt { to, left, right } => bit_and(get!(left), int!(right))?,
            BitOrInt { to, left, right } => bit_or(get!(left), int!(right))?,
            ShiftLeftInt { to, left, right } => shift_left(get!(left), int!(right))?,
            ShiftRightInt { to, left, right } => shift_right(get!(left), int!(right))?,
            ShiftRightUnsignedInt { to, left, right } => shift_right_unsigned(get!(left), int!(right))?,

            Increment { to, value } => add(get!(value), int!(1))?,
            Decrement { to, value } => subtract(get!(value), int!(1))?,
            Negate { to, value } => negate(get!(value))?,
            BitNot { to, value } => bit_xor(get!(value), int!(-1))?,
            Not { to, value } => Value::bool(!get!(value).is_truthy()),
            ToNumber { to, value } => Some(get!(value)).filter(|value| value.as_word().is_none())?,
            ToNumeric { to, value } => Some(get!(value)).filter(|value| value.as_word().is_none())?,
            ToString { to, value } => crate::strings::Str::of(heap, get!(value))?.into(),
            ToKey { to, value } => Some(get!(value)).filter(|&value| value.as_word().is_none() || crate::strings::Str::of(heap, value).is_some())?,
            IsType { to, value, types } => Value::bool(is!(value, types)),
            Less { to, left, right } => Value::bool(less(get!(left), get!(right))?),
            LessOrEqual { to, left, right } => Value::bool(less_or_equal(get!(left), get!(right))?),
            Greater { to, left, right } => Value::bool(less(get!(right), get!(left))?),
            GreaterOrEqual { to, left, right } => Value::bool(less_or_equal(get!(right), get!(left))?),
            Equal { to, left, right } => Value::bool(equal(get!(left), get!(right))?),
            StrictEqual { to, left, right } => Value::bool(strict_equal(get!(left), get!(right))?),
        }
        effects {
            SetGlobal { global, value } => occupied(heap, global).and(Some(get!(value))).and_then(|value| store(heap, global_address(global.into()), value)),
            SetScoped { scope, slot, value } => store(heap, scope_slot(heap, get!(scope), slot)?, get!(value)),
            SetOuter { depth, slot, value } => store(heap, outer_slot(heap, get!(frame::CALLEE), depth, slot)?, get!(value)),
            CheckInitialized { value } => (get!(value) != Value::HOLE).then_some(()),
            CheckBrand { object, brand } => cached_get(heap, cache, object!(object), get!(brand).as_word()?),
            Append { array, value } => append(heap, get!(array), get!(value)),
            SetNamed { object, key, value } => cached_put(heap, cache, Access::Set, object!(object), self::key(key), get!(value)),
            DefineNamed { object, key, value } => cached_put(heap, cache, Access::Define, object!(object), self::key(key), get!(value)),
            DefineKeyed { object, key, value } => define_keyed(heap, cache, object!(object), get!(key), get!(value)),
            SetKeyed { object, key, value } => set_keyed(heap, cache, object!(object), get!(key), get!(value)),
        }
        jumps {
            Jump { ; target } => true,
            JumpFar { ; target } => true,
            JumpIf { value; target } => get!(value).is_truthy(),
            JumpUnless { value; target } => !get!(value).is_truthy(),
            JumpIfNullish { value; target } => get!(value).is_nullish(),
            JumpUnlessNullish { value; target } => !get!(value).is_nullish(),
            JumpIfNull { value; target } => get!(value) == Value::NULL,
            JumpUnlessNull { value; target } => get!(value) != Value::NULL,
            JumpIfUndefined { value; target } => get!(value) == Value::UNDEFINED,
            JumpUnlessUndefined { value; target } => get!(value) != Value::UNDEFINED,
            JumpIfFalse { value; target } => get!(value) == Value::FALSE,
            JumpUnlessFalse { value; target } => get!(value) != Value::FALSE,
            JumpIfHole { value; target } => get!(value) == Value::HOLE,
            JumpUnlessHole { value; target } => get!(value) != Value::HOLE,
            JumpIfType { value, types; target } => is!(value, types),
            JumpIfLess { left, right; target } => less(get!(left), get!(right))?,
            JumpUnlessLess { left, right; target } => !less(get!(left), get!(right))?,
            JumpIfLessOrEqual { left, right; target } => less_or_equal(get!(left), get!(right))?,
            JumpUnlessLessOrEqual { left, right; target } => !less_or_equal(get!(left), get!(right))?,
            JumpIfGreater { left, right; target } => less(get!(right), get!(left))?,
            JumpUnlessGreater { left, right; target } => !less(get!(right), get!(left))?,
            JumpIfGreaterOrEqual { left, right; target } => less_or_equal(get!(right), get!(left))?,
            JumpUnlessGreaterOrEqual { left, right; target } => !less_or_equal(get!(right), get!(left))?,
            JumpIfEqual { left, right; target } => equal(get!(left), get!(right))?,
            JumpUnlessEqual { left, right; target } => !equal(get!(left), get!(right))?,
            JumpIfStrictEqual { left, right; target } => strict_equal(get!(left), get!(right))?,
            JumpUnlessStrictEqual { left, right; target } => !strict_equal(get!(left), get!(right))?,
            JumpIfLessInt { left, right; target } => less(get!(left), int!(right))?,
            JumpUnlessLessInt { left, right; target } => !less(get!(left), int!(right))?,
            JumpIfLessOrEqualInt { left, right; target } => less_or_equal(get!(left), int!(right))?,
            JumpUnlessLessOrEqualInt { left, right; target } => !less_or_equal(get!(left), int!(right))?,
            JumpIfGreaterInt { left, right; target } => less(int!(right), get!(left))?,
            JumpUnlessGreaterInt { left, right; target } => !less(int!(right), get!(left))?,
            JumpIfGreaterOrEqualInt { left, right; target } => less_or_equal(int!(right), get!(left))?,
            JumpUnlessGreaterOrEqualInt { left, right; target } => !less_or_equal(int!(right), get!(left))?,
            JumpIfEqualInt { left, right; target } => equal(get!(left), int!(right))?,
            JumpUnlessEqualInt { left, right; target } => !equal(get!(left), int!(right))?,
            JumpIfStrictEqualInt { left, right; target } => strict_equal(get!(left), int!(right))?,
            JumpUnlessStrictEqualInt { left, right; target } => !strict_equal(get!(left), int!(right))?,
        }
        calls {
            Call { callee; to, arguments } => (get!(callee), Value::UNDEFINED, Delivery::Store),
            CallWith { callee, this; to, arguments } => (get!(callee), get!(this), Delivery::Store),
            CallMethod { object, key; to, arguments } => {
                (cached_get(heap, cache, object!(object), self::key(key))?, get!(object), Delivery::Store)
            },
            CallLibrary { binding; to, arguments } => {
                (Value::word(self::binding(heap, binding.into())?), Value::UNDEFINED, Delivery::Store)
            },
            New { callee; to, arguments } => (get!(callee), new_instance(heap, cache, object!(callee))?, Delivery::Construct),
        }
        returns {
            Return { value } => get!(value),
            ReturnUndefined {} => Value::UNDEFINED,
        }
    } }
}
