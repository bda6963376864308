//! One instruction, in any case that the fast loop leaves.

use mote_isa::js::{Helper, Opcode, Types, frame, op};
use mote_package::Key;
use mote_package::instruction_set::Window;

use super::scopes::{as_scope, copy_scope, new_scope, outer_slot, scope_slot};
use super::{Arguments, Delivery, Link, Operation};
use crate::bindings::Landmark;
use crate::machine::{Machine, OrFault, Result, Stop, global_address};
use crate::natives;
use crate::object::{Class, Shape};
use crate::strings::name;
use crate::value::{Value, constant};

const NONE: Value = Value::UNDEFINED;

impl<'a> Machine<'a> {
    pub(super) fn step(&mut self) -> Result<()> {
        let code = self.program.code_at(self.pc).or_fault()?;
        let window = code.first_chunk().or_fault()?;
        let result = match Opcode::read(window).or_fault()? {
            Opcode::Return => return self.leave(self.register(op::Return::read(window).value)?),
            Opcode::ReturnUndefined => return self.leave(Value::UNDEFINED),
            Opcode::Suspend | Opcode::Yield => {
                let op::Suspend { coroutine, value, .. } = op::Suspend::read(window);
                return self.suspend(self.register(coroutine)?, self.register(value)?);
            }
            opcode => self.evaluate(opcode, window, code)?,
        };
        self.deliver(self.link, result)
    }

    /// Says where the result of the running instruction, which has `size` bytes, is to go.
    #[inline(always)]
    fn expect(&mut self, size: usize, to: u8, delivery: Delivery) {
        self.link = Link::new(self.pc.plus(size as i32), to, delivery);
    }

    /// Sets [`Machine::link`], and gives what is to be delivered there.
    #[inline(always)]
    #[rustfmt::skip]
    fn evaluate(&mut self, opcode: Opcode, window: &Window, code: &'a [u8]) -> Result {
        // An arm with several opcodes reads them all as the first, since their operands are alike.
        macro_rules! operands {
            ($name:ident { to $(, $field:ident)* }) => {
                let op::$name { to, $($field,)* .. } = op::$name::read(window);
                self.expect(op::$name::SIZE, to, Delivery::Store);
            };
            ($name:ident { to $(, $field:ident)* ; $list:ident }) => {
                let op::$name { to, $($field,)* $list } = op::$name::read(window);
                let size = op::$name::SIZE + usize::from($list);
                let $list = Arguments::Registers(code.get(op::$name::SIZE..size).or_fault()?);
                self.expect(size, to, Delivery::Store);
            };
            ($name:ident { $($field:ident),* } $(, $delivery:expr)?) => {
                let op::$name { $($field,)* .. } = op::$name::read(window);
                self.expect(op::$name::SIZE, 0, [$($delivery,)? Delivery::Discard][0]);
            };
        }
        macro_rules! get { ($register:expr) => { self.register($register)? } }
        macro_rules! key { ($key:expr) => { self.pooled(self.pc, Key($key))? } }

        use Opcode::*;
        match opcode {
            Call => { operands!(Call { to, callee; arguments }); self.call(get!(callee), NONE, arguments) }
            CallWith => { operands!(CallWith { to, callee, this; arguments }); self.call(get!(callee), get!(this), arguments) }
            CallMethod => { operands!(CallMethod { to, object, key; arguments }); self.call_method(get!(object), key!(key), arguments) }
            CallLibrary => { operands!(CallLibrary { to, binding; arguments }); self.call(self.library(binding.into())?, NONE, arguments) }
            CallNative => { operands!(CallNative { to, native; arguments }); natives::call(self, native, arguments) }
            New => { operands!(New { to, callee; arguments }); self.construct(get!(callee), get!(callee), arguments) }
            NewWith => { operands!(NewWith { to, callee, new_target; arguments }); self.construct(get!(callee), get!(new_target), arguments) }
            Apply => { operands!(Apply { to, callee, this, array }); self.call(get!(callee), get!(this), self.spread(array)?) }
            Construct => { operands!(Construct { to, callee, new_target, array }); self.construct(get!(callee), get!(new_target), self.spread(array)?) }
            Throw => { operands!(Throw { value }); Err(self.throw(get!(value))) }
            NewCoroutine => { operands!(NewCoroutine { to }); self.new_coroutine() }

            LoadNumber => { operands!(LoadNumber { to, number }); self.program.owner(self.pc).and_then(|(unit, _)| unit.numbers.get(number)).map(Value::number).or_fault() }
            LoadKey => { operands!(LoadKey { to, key }); self.load_key(Key(key)) }
            LoadBigInt if self.program.profile.is_full() => { operands!(LoadBigInt { to, bytes }); let bytes = self.load_key(Key(bytes))?; self.load_bigint(bytes) }
            GetLibrary => { operands!(GetLibrary { to, binding }); self.library(binding.into()) }
            GetGlobal => { operands!(GetGlobal { to, global }); let name = self.vacant_global_name(global.into())?; self.get_by_name(name, true) }
            SetGlobal => { operands!(SetGlobal { global, value }); self.set_global(global.into(), get!(value)) }
            InitGlobal => { operands!(InitGlobal { global, value }); self.assign_at(Some(global_address(global.into())), value) }
            DeclareGlobal => { operands!(DeclareGlobal { global }); self.declare_global(global.into()) }
            GetByName => { operands!(GetByName { to, name }); self.get_by_name(key!(name), true) }
            GetByGuestName => { operands!(GetByGuestName { to, name }); let name = self.load_key(Key(name))?; self.get_by_guest_name(name) }
            TryGetByName => { operands!(TryGetByName { to, name }); self.get_by_name(key!(name), false) }
            SetByName => { operands!(SetByName { name, value }); self.set_by_name(key!(name), get!(value), self.is_strict()?) }

            NewScope => { operands!(NewScope { to, parent, size, holes }); let parent = get!(parent); Ok(new_scope(&mut self.heap, parent, size, holes)?) }
            CopyScope => { operands!(CopyScope { to, scope }); let scope = get!(scope); Ok(copy_scope(&mut self.heap, scope)?) }
            SetScoped => { operands!(SetScoped { scope, slot, value }); self.assign_at(scope_slot(&self.heap, get!(scope), slot), value) }
            SetOuter => { operands!(SetOuter { depth, slot, value }); self.assign_at(outer_slot(&self.heap, get!(frame::CALLEE), depth, slot), value) }
            CheckInitialized => { operands!(CheckInitialized { name }); Err(self.uninitialized(key!(name))) }
            NewClosure => { operands!(NewClosure { to, function, scope }); self.new_closure(self.pc, function.into(), as_scope(get!(scope))).map(Value::from) }

            NewObject => { operands!(NewObject { to, capacity }); self.new_literal(capacity) }
            NewArray => { operands!(NewArray { to; items }); self.array_of(items) }
            Append => { operands!(Append { array, value }); self.append(get!(array), get!(value)) }
            GetNamed => { operands!(GetNamed { to, object, key }); self.get(get!(object), key!(key)) }
            SetNamed => { operands!(SetNamed { object, key, value }); self.set(get!(object), key!(key), get!(value), self.is_strict()?) }
            DefineNamed => { operands!(DefineNamed { object, key, value }); self.define(get!(object), key!(key), get!(value)) }
            GetLength => { operands!(GetLength { to, object }); self.get_length(get!(object)) }
            GetKeyed => { operands!(GetKeyed { to, object, key }); self.get_keyed(get!(object), get!(key)) }
            SetKeyed | DefineKeyed => { operands!(SetKeyed { object, key, value }); self.write_keyed(opcode, [get!(object), get!(key), get!(value)]) }
            Delete => { operands!(Delete { to, object, key }); self.write_keyed(opcode, [get!(object), get!(key), NONE]) }
            CheckBrand => { operands!(CheckBrand { object, brand, name }); self.check_brand(get!(object), get!(brand), key!(name)) }
            InstanceOf => { operands!(InstanceOf { to, value, class }); self.instance_of(get!(value), get!(class)) }
            Next => { operands!(Next { to, iteration }); self.call(self.library(Helper::StepIteration as usize)?, NONE, Arguments::Values(&[get!(iteration)])) }

            Add | Subtract | Multiply | Divide | Remainder | Power | BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight
            | ShiftRightUnsigned | Less | LessOrEqual | Greater | GreaterOrEqual | Equal | StrictEqual | HasProperty => {
                operands!(Add { to, left, right }); self.binary(opcode, get!(left), get!(right))
            }
            AddInt | SubtractInt | MultiplyInt | BitOrInt => { operands!(AddInt { to, left, right }); self.binary(opcode, get!(left), Value::int(right)) }
            BitAndInt => { operands!(BitAndInt { to, left, right }); self.binary(opcode, get!(left), Value::int(right)) }
            ShiftLeftInt | ShiftRightInt | ShiftRightUnsignedInt => {
                operands!(ShiftLeftInt { to, left, right }); self.binary(opcode, get!(left), Value::int(right.into()))
            }
            Increment | Decrement | Negate | BitNot | ToNumber | ToNumeric | ToString | ToKey => {
                operands!(Increment { to, value }); self.binary(opcode, get!(value), NONE)
            }
            TypeOf => { operands!(TypeOf { to, value }); self.type_name(get!(value)).map(Value::from) }
            IsType => { operands!(IsType { to, value, types }); self.is_type(get!(value), types) }
            JumpIfType => { operands!(JumpIfType { value, types }, Delivery::JumpIf); self.is_type(get!(value), types) }

            JumpIfLess | JumpIfLessOrEqual | JumpIfGreater | JumpIfGreaterOrEqual | JumpIfEqual | JumpIfStrictEqual => {
                operands!(JumpIfLess { left, right }, Delivery::JumpIf); self.binary(opcode, get!(left), get!(right))
            }
            JumpUnlessLess | JumpUnlessLessOrEqual | JumpUnlessGreater | JumpUnlessGreaterOrEqual | JumpUnlessEqual | JumpUnlessStrictEqual => {
                operands!(JumpUnlessLess { left, right }, Delivery::JumpUnless); self.binary(opcode, get!(left), get!(right))
            }
            JumpIfLessInt | JumpIfLessOrEqualInt | JumpIfGreaterInt | JumpIfGreaterOrEqualInt | JumpIfEqualInt => {
                operands!(JumpIfLessInt { left, right }, Delivery::JumpIf); self.binary(opcode, get!(left), Value::int(right))
            }
            JumpUnlessLessInt | JumpUnlessLessOrEqualInt | JumpUnlessGreaterInt | JumpUnlessGreaterOrEqualInt | JumpUnlessEqualInt => {
                operands!(JumpUnlessLessInt { left, right }, Delivery::JumpUnless); self.binary(opcode, get!(left), Value::int(right))
            }

            // The fast loop gives up on the rest only when their operands are not what they must be.
            _ => Err(Stop),
        }
    }

    fn binary(&mut self, opcode: Opcode, left: Value, right: Value) -> Result {
        if opcode == Opcode::Add
            && let Some((left, right)) = self.as_string(left).zip(self.as_string(right))
        {
            return self.concatenate(left, right).map(Value::from);
        }
        self.operate(Operation {
            opcode: plain_form(opcode),
            strict: false,
            operands: [left, right, NONE],
        })
    }

    fn write_keyed(&mut self, opcode: Opcode, operands: [Value; 3]) -> Result {
        self.operate(Operation { opcode, strict: self.is_strict()?, operands })
    }

    fn get_keyed(&mut self, object: Value, key: Value) -> Result {
        if let Some((string, index)) = self.as_string(object).zip(key.as_int())
            && let Some(unit) = self.text(string)?.get(index as usize)
        {
            return self.character(unit).map(Value::from);
        }
        self.binary(Opcode::GetKeyed, object, key)
    }

    fn get_length(&mut self, value: Value) -> Result {
        match self.as_string(value) {
            Some(string) => Ok(Value::int(self.text(string)?.len() as i32)),
            None => {
                self.typed_length(value)?.map_or_else(|| self.get(value, name::LENGTH.into()), Ok)
            }
        }
    }

    fn is_type(&self, value: Value, types: u16) -> Result {
        Ok(Value::bool(self.type_of(value)?.intersects(Types::from_bits_retain(types))))
    }

    fn library(&self, binding: usize) -> Result {
        self.load(self.binding(binding)?)
    }

    fn spread(&self, array: u8) -> Result<Arguments<'static>> {
        self.elements_of(self.register(array)?).map(Arguments::of_array)
    }

    fn assign_at(&mut self, at: Option<mote_heap::Address>, value: u8) -> Result {
        self.set_value(at.or_fault()?, self.register(value)?).map(|()| NONE)
    }

    fn set_global(&mut self, global: usize, value: Value) -> Result {
        if !matches!(
            self.word_at(global_address(global))?,
            constant::HOLE | constant::UNINITIALIZED
        ) {
            return self.set_value(global_address(global), value).map(|()| NONE);
        }
        let name = self.vacant_global_name(global)?;
        self.set_by_name(name, value, self.is_strict()?)
    }

    fn new_literal(&mut self, capacity: u8) -> Result {
        let shape = Shape(self.binding(Landmark::ObjectShape.binding())?.address());
        self.allocate_object(Class::OBJECT, shape, usize::from(capacity).min(Shape::LONGEST_CHAIN))
            .map(Value::from)
    }

    fn append(&mut self, array: Value, value: Value) -> Result {
        let mut dense = self.elements_of(array)?;
        self.push_element(&mut dense, value).map(|()| NONE)
    }
}

/// The operator that a specialised or fused instruction applies.
fn plain_form(opcode: Opcode) -> Opcode {
    use Opcode::*;
    match opcode {
        AddInt => Add,
        SubtractInt => Subtract,
        MultiplyInt => Multiply,
        BitAndInt => BitAnd,
        BitOrInt => BitOr,
        ShiftLeftInt => ShiftLeft,
        ShiftRightInt => ShiftRight,
        ShiftRightUnsignedInt => ShiftRightUnsigned,
        JumpIfLess | JumpUnlessLess | JumpIfLessInt | JumpUnlessLessInt => Less,
        JumpIfLessOrEqual
        | JumpUnlessLessOrEqual
        | JumpIfLessOrEqualInt
        | JumpUnlessLessOrEqualInt => LessOrEqual,
        JumpIfGreater | JumpUnlessGreater | JumpIfGreaterInt | JumpUnlessGreaterInt => Greater,
        JumpIfGreaterOrEqual
        | JumpUnlessGreaterOrEqual
        | JumpIfGreaterOrEqualInt
        | JumpUnlessGreaterOrEqualInt => GreaterOrEqual,
        JumpIfEqual | JumpUnlessEqual | JumpIfEqualInt | JumpUnlessEqualInt => Equal,
        JumpIfStrictEqual | JumpUnlessStrictEqual => StrictEqual,
        plain => plain,
    }
}
