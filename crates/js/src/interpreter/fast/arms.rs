//! What the fast loop does for each instruction.

use mote_isa::js::{FunctionKind, frame};
use mote_package::Key;

use super::dispatch::fast_loop;
use super::{glances, is_of_type, occupied};
use crate::bindings::Landmark;
use crate::cache::{Access, GLOBAL_SCOPE};
use crate::interpreter::Delivery;
use crate::interpreter::arithmetic::*;
use crate::interpreter::properties::*;
use crate::interpreter::scopes::{
    as_scope, copy_scope, new_scope, outer_slot, private_name, scope_slot,
};
use crate::machine::global_address;
use crate::object::{Closure, Shape, rom_binding as binding};
use crate::program::{CodeAddress, UnitId};
use crate::value::Value;

fast_loop! {
    with (cursor, program, heap, cache)
    values {
        Move { to, from } => copy!(from),
        LoadUndefined { to } => Value::UNDEFINED,
        LoadNull { to } => Value::NULL,
        LoadTrue { to } => Value::TRUE,
        LoadFalse { to } => Value::FALSE,
        LoadHole { to } => Value::HOLE,
        LoadByte { to, value } => int!(value),
        LoadInt { to, value } => Value::int(value),
        LoadWideInt { to, value } => Value::int(value),
        LoadNumber { to, number } apart => {
            let number = program.unit(cursor.unit()).numbers.get(number)?;
            (!number.is_nan()).then_some(Value::double(number))?
        },
        LoadKey { to, key } => {
            let is_its_own_name = Key(key).is_well_known() || cursor.unit() == UnitId::PACKAGE && !program.has_aliases;
            is_its_own_name.then_some(Value::key(Key(key)))?
        },

        GetGlobal { to, global } => Value::load_from_ram(heap, occupied(heap, global)?)?,
        GetLowGlobal { to, global } => Value::load_from_ram(heap, occupied(heap, global)?)?,
        GetByName { to, name } apart => load(heap, mote_heap::Address(cache.find(Access::Get, GLOBAL_SCOPE, key(name))?.place))?,
        GetLibrary { to, binding } apart => Value::load(heap, self::binding(heap, binding.into())?).ok()?,
        NewScope { to, parent, size, holes } apart => new_scope(heap, get!(parent), size, holes).ok()?,
        CopyScope { to, scope } apart => copy_scope(heap, get!(scope)).ok()?,
        LoadOuterScope { to } apart => Value::word(Closure::of(heap, get!(frame::CALLEE))?.scope),
        GetScoped { to, scope, slot } apart => load(heap, scope_slot(heap, get!(scope), slot)?)?,
        GetOuter { to, depth, slot } apart => load(heap, outer_slot(heap, get!(frame::CALLEE), depth, slot)?)?,
        GetCaptured { to, slot } apart => load(heap, outer_slot(heap, get!(frame::CALLEE), 0, slot)?)?,
        NewClosure { to, function, scope } apart => {
            let function = program.unit(cursor.unit()).function(function.into());
            let offset = function.filter(|function| function.kind == FunctionKind::Plain)?.offset;
            let closure = Closure { code: CodeAddress::new(cursor.unit(), offset as usize), scope: as_scope(get!(scope)) };
            closure.allocate(heap, binding(heap, Landmark::FunctionShape.binding())?).ok()?.into()
        },

        NewObject { to, capacity } apart => new_object(heap, binding(heap, Landmark::ObjectShape.binding())?, capacity.min(Shape::LONGEST_CHAIN as u8))?,
        GetNamed { to, object, key }
            try [glances::get_property(heap, cache, object!(object), self::key(key))?]
            => get_named(heap, cache, get!(object), self::key(key))?,
        GetOfThis { to, key }
            try [glances::get_property(heap, cache, object!(frame::THIS), self::key(key))?]
            => cached_get(heap, cache, object!(frame::THIS), self::key(key))?,
        GetPrivate { to, object, name } apart => cached_get(heap, cache, object!(object), private_name(heap, get!(frame::CALLEE), name)?)?,
        SuperOf { to, home } apart => load(heap, object!(home).body_in_ram(heap)?.1.address() + Shape::PROTOTYPE)?,
        GetSuper { to, base, key, .. } apart => cached_get(heap, cache, object!(base), self::key(key))?,
        GetLength { to, object } apart => get_length(heap, cache, get!(object))?,
        GetKeyed { to, object, key }
            try [glances::element(heap, object!(object), integer!(key))?]
            => get_keyed(heap, cache, get!(object), get!(key))?,
        HasProperty { to, key, object } apart => has_element(heap, object!(object), get!(key)).then_some(Value::TRUE)?,
        InstanceOf { to, value, class } apart => {
            let last_prototype = binding(heap, Landmark::ObjectPrototype.binding())?;
            Value::bool(instance_of(heap, cache, get!(value), object!(class), last_prototype)?)
        },
        Next { to, iteration } apart => next_element(heap, object!(iteration))?,

        Add { to, left, right } integers => add(get!(left), get!(right))?,
        Subtract { to, left, right } integers => subtract(get!(left), get!(right))?,
        Multiply { to, left, right } integers => multiply(get!(left), get!(right))?,
        Divide { to, left, right } apart => divide(get!(left), get!(right))?,
        Remainder { to, left, right } integers => remainder(get!(left), get!(right))?,
        BitAnd { to, left, right } integers => bit_and(get!(left), get!(right))?,
        BitOr { to, left, right } integers => bit_or(get!(left), get!(right))?,
        BitXor { to, left, right } integers => bit_xor(get!(left), get!(right))?,
        ShiftLeft { to, left, right } integers => shift_left(get!(left), get!(right))?,
        ShiftRight { to, left, right } integers => shift_right(get!(left), get!(right))?,
        ShiftRightUnsigned { to, left, right } integers => shift_right_unsigned(get!(left), get!(right))?,
        AddInt { to, left, right } integers => add(get!(left), int!(right))?,
        SubtractInt { to, left, right } integers => subtract(get!(left), int!(right))?,
        MultiplyInt { to, left, right } integers => multiply(get!(left), int!(right))?,
        BitAndInt { to, left, right } integers => bit_and(get!(left), int!(right))?,
        BitOrInt { to, left, right } integers => bit_or(get!(left), int!(right))?,
        ShiftLeftInt { to, left, right } integers => shift_left(get!(left), int!(right))?,
        ShiftRightInt { to, left, right } integers => shift_right(get!(left), int!(right))?,
        ShiftRightUnsignedInt { to, left, right } integers => shift_right_unsigned(get!(left), int!(right))?,

        Increment { to, value } integers => add(get!(value), int!(1))?,
        Decrement { to, value } integers => subtract(get!(value), int!(1))?,
        Negate { to, value } apart => negate(get!(value))?,
        BitNot { to, value } integers => bit_xor(get!(value), int!(-1))?,
        Not { to, value } => Value::bool(!get!(value).is_truthy()),
        ToNumber { to, value } => Some(get!(value)).filter(|value| value.as_word().is_none())?,
        ToNumeric { to, value } => Some(get!(value)).filter(|value| value.as_word().is_none())?,
        ToString { to, value } apart => crate::strings::Str::of(heap, get!(value))?.into(),
        ToKey { to, value } apart => Some(get!(value)).filter(|&value| value.as_word().is_none() || crate::strings::Str::of(heap, value).is_some())?,
        IsType { to, value, types } apart => Value::bool(is_of_type(heap, get!(value), types)?),
        Equal { to, left, right } => Value::bool(equal(get!(left), get!(right))?),
        StrictEqual { to, left, right } => Value::bool(strict_equal(get!(left), get!(right))?),
    }
    effects {
        SetGlobal { global, value } apart => occupied(heap, global).and(Some(get!(value))).and_then(|value| store(heap, global_address(global.into()), value)),
        SetScoped { scope, slot, value } apart => store(heap, scope_slot(heap, get!(scope), slot)?, get!(value)),
        SetOuter { depth, slot, value } apart => store(heap, outer_slot(heap, get!(frame::CALLEE), depth, slot)?, get!(value)),
        CheckInitialized { value, .. } => (get!(value) != Value::HOLE).then_some(()),
        CheckBrand { object, brand, .. } apart => cached_get(heap, cache, object!(object), get!(brand).as_word()?),
        Append { array, value } apart => append(heap, get!(array), get!(value)),
        SetNamed { object, key, value }
            try [glances::set_property(heap, cache, Access::Set, object!(object), self::key(key), get!(value))]
            => cached_put(heap, cache, Access::Set, object!(object), self::key(key), get!(value)),
        SetOfThis { key, value }
            try [glances::set_property(heap, cache, Access::Set, object!(frame::THIS), self::key(key), get!(value))]
            => cached_put(heap, cache, Access::Set, object!(frame::THIS), self::key(key), get!(value)),
        SetPrivate { object, name, value } apart => cached_put(heap, cache, Access::Set, object!(object), private_name(heap, get!(frame::CALLEE), name)?, get!(value)),
        DefineNamed { object, key, value } apart => cached_put(heap, cache, Access::Define, object!(object), self::key(key), get!(value)),
        DefineKeyed { object, key, value } apart => define_keyed(heap, cache, object!(object), get!(key), get!(value)),
        SetKeyed { object, key, value }
            try [glances::set_element(heap, object!(object), integer!(key), get!(value))]
            => set_keyed(heap, cache, object!(object), get!(key), get!(value)),
    }
    jumps {
        Jump { target } => true,
        JumpIf { value, target } => get!(value).is_truthy(),
        JumpUnless { value, target } => !get!(value).is_truthy(),
        JumpIfNullish { value, target } => get!(value).is_nullish(),
        JumpUnlessNullish { value, target } => !get!(value).is_nullish(),
        JumpIfNull { value, target } => get!(value) == Value::NULL,
        JumpUnlessNull { value, target } => get!(value) != Value::NULL,
        JumpIfUndefined { value, target } => get!(value) == Value::UNDEFINED,
        JumpUnlessUndefined { value, target } => get!(value) != Value::UNDEFINED,
        JumpIfFalse { value, target } => get!(value) == Value::FALSE,
        JumpUnlessFalse { value, target } => get!(value) != Value::FALSE,
        JumpIfHole { value, target } => get!(value) == Value::HOLE,
        JumpUnlessHole { value, target } => get!(value) != Value::HOLE,
        JumpIfType { value, types, target } apart => is_of_type(heap, get!(value), types)?,
        JumpIfLess { left, right, target } integers => less(get!(left), get!(right))?,
        JumpUnlessLess { left, right, target } integers => !less(get!(left), get!(right))?,
        JumpIfLessOrEqual { left, right, target } integers => less_or_equal(get!(left), get!(right))?,
        JumpUnlessLessOrEqual { left, right, target } integers => !less_or_equal(get!(left), get!(right))?,
        JumpIfGreater { left, right, target } integers => less(get!(right), get!(left))?,
        JumpUnlessGreater { left, right, target } integers => !less(get!(right), get!(left))?,
        JumpIfGreaterOrEqual { left, right, target } integers => less_or_equal(get!(right), get!(left))?,
        JumpUnlessGreaterOrEqual { left, right, target } integers => !less_or_equal(get!(right), get!(left))?,
        JumpIfEqual { left, right, target } integers => equal(get!(left), get!(right))?,
        JumpUnlessEqual { left, right, target } integers => !equal(get!(left), get!(right))?,
        JumpIfStrictEqual { left, right, target } integers => strict_equal(get!(left), get!(right))?,
        JumpUnlessStrictEqual { left, right, target } integers => !strict_equal(get!(left), get!(right))?,
        JumpIfLessInt { left, right, target } integers => less(get!(left), int!(right))?,
        JumpUnlessLessInt { left, right, target } integers => !less(get!(left), int!(right))?,
        JumpIfLessOrEqualInt { left, right, target } integers => less_or_equal(get!(left), int!(right))?,
        JumpUnlessLessOrEqualInt { left, right, target } integers => !less_or_equal(get!(left), int!(right))?,
        JumpIfGreaterInt { left, right, target } integers => less(int!(right), get!(left))?,
        JumpUnlessGreaterInt { left, right, target } integers => !less(int!(right), get!(left))?,
        JumpIfGreaterOrEqualInt { left, right, target } integers => less_or_equal(int!(right), get!(left))?,
        JumpUnlessGreaterOrEqualInt { left, right, target } integers => !less_or_equal(int!(right), get!(left))?,
        JumpIfEqualInt { left, right, target } integers => equal(get!(left), int!(right))?,
        JumpUnlessEqualInt { left, right, target } integers => !equal(get!(left), int!(right))?,
        JumpIfStrictEqualInt { left, right, target } integers => strict_equal(get!(left), int!(right))?,
        JumpUnlessStrictEqualInt { left, right, target } integers => !strict_equal(get!(left), int!(right))?,
    }
    calls {
        Call { callee, .. } try [(get!(callee), Value::UNDEFINED, Delivery::Store)] => (get!(callee), Value::UNDEFINED, Delivery::Store),
        CallWith { callee, this, .. } try [(get!(callee), get!(this), Delivery::Store)] => (get!(callee), get!(this), Delivery::Store),
        CallMethod { object, key, .. }
            try [glances::method(heap, cache, object!(object), self::key(key))?]
            => (get_named(heap, cache, get!(object), self::key(key))?, get!(object), Delivery::Store),
        CallLibrary { binding, .. }
            try [(Value::word(self::binding(heap, binding.into())?), Value::UNDEFINED, Delivery::Store)]
            => (Value::word(self::binding(heap, binding.into())?), Value::UNDEFINED, Delivery::Store),
        New { callee, .. }
            try [(get!(callee), new_instance(heap, cache, object!(callee))?, Delivery::Construct)]
            => (get!(callee), get!(callee), Delivery::Construct),
        NewWith { callee, new_target, .. } => (get!(callee), get!(new_target), Delivery::Construct),
    }
    returns {
        Return { value } => copy!(value),
        ReturnUndefined {} => Value::UNDEFINED,
    }
}
