//! What the fast loop does for each instruction.

use mote_isa::js::{FunctionKind, Types, frame};
use mote_package::Key;

use super::dispatch::fast_loop;
use super::occupied;
use crate::bindings::Landmark;
use crate::cache::{Access, GLOBAL_SCOPE};
use crate::interpreter::Delivery;
use crate::interpreter::arithmetic::*;
use crate::interpreter::operators::quick_type;
use crate::interpreter::properties::*;
use crate::interpreter::scopes::{as_scope, new_scope, outer_slot, private_name, scope_slot};
use crate::machine::global_address;
use crate::object::{Closure, Shape, rom_binding as binding};
use crate::program::{CodeAddress, UnitId};
use crate::value::Value;

fast_loop! {
    |cursor, program, heap, cache|
    values {
        Move { to, from } => get!(from),
        LoadUndefined { to } => Value::UNDEFINED,
        LoadNull { to } => Value::NULL,
        LoadTrue { to } => Value::TRUE,
        LoadFalse { to } => Value::FALSE,
        LoadHole { to } => Value::HOLE,
        LoadByte { to, value } => int!(value),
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
        GetLowGlobal { to, global } => Value::load(heap, occupied(heap, global)?).ok()?,
        GetByName { to, name } => load(heap, mote_heap::Address(cache.find(Access::Get, GLOBAL_SCOPE, key(name))?.place))?,
        GetLibrary { to, binding } => Value::load(heap, self::binding(heap, binding.into())?).ok()?,
        NewScope { to, parent, size, holes } => new_scope(heap, get!(parent), size, holes).ok()?,
        LoadOuterScope { to } => Value::word(Closure::of(heap, get!(frame::CALLEE))?.scope),
        GetScoped { to, scope, slot } => load(heap, scope_slot(heap, get!(scope), slot)?)?,
        GetOuter { to, depth, slot } => load(heap, outer_slot(heap, get!(frame::CALLEE), depth, slot)?)?,
        GetCaptured { to, slot } => load(heap, outer_slot(heap, get!(frame::CALLEE), 0, slot)?)?,
        NewClosure { to, function, scope } => {
            let function = program.unit(cursor.unit).function(function.into());
            let offset = function.filter(|function| function.kind == FunctionKind::Plain)?.offset;
            let closure = Closure { code: CodeAddress::new(cursor.unit, offset as usize), scope: as_scope(get!(scope)) };
            closure.allocate(heap, binding(heap, Landmark::FunctionShape.binding())?).ok()?.into()
        },

        NewObject { to, capacity } => new_object(heap, binding(heap, Landmark::ObjectShape.binding())?, capacity.min(Shape::LONGEST_CHAIN as u8))?,
        GetNamed { to, object, key } => cached_get(heap, cache, object!(object), self::key(key))?,
        GetOfThis { to, key } => cached_get(heap, cache, object!(frame::THIS), self::key(key))?,
        GetPrivate { to, object, name } => cached_get(heap, cache, object!(object), private_name(heap, get!(frame::CALLEE), name)?)?,
        SuperOf { to, home } => load(heap, object!(home).body_in_ram(heap)?.1.address() + Shape::PROTOTYPE)?,
        GetSuper { to, base, key } => cached_get(heap, cache, object!(base), self::key(key))?,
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
        SetOfThis { key, value } => cached_put(heap, cache, Access::Set, object!(frame::THIS), self::key(key), get!(value)),
        SetPrivate { object, name, value } => cached_put(heap, cache, Access::Set, object!(object), private_name(heap, get!(frame::CALLEE), name)?, get!(value)),
        DefineNamed { object, key, value } => cached_put(heap, cache, Access::Define, object!(object), self::key(key), get!(value)),
        DefineKeyed { object, key, value } => define_keyed(heap, cache, object!(object), get!(key), get!(value)),
        SetKeyed { object, key, value } => set_keyed(heap, cache, object!(object), get!(key), get!(value)),
    }
    jumps {
        Jump { ; target } => true,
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
}
