//! The fast loop.
//!
//! Every `?` in it means the same: this instruction needs the general step. So an arm changes nothing
//! that can be seen unless it finishes. The loop's state is in locals, and is saved on the way out.

use core::convert::Infallible;

use mote_heap::{Header, Layout, Word};
use mote_isa::beam::term::{self, BOXED, NIL, PAIR, TUPLE, class, kind};
use mote_isa::beam::{Case, Constant, Native, Register, Types, op};
use mote_package::Key;
use mote_package::instruction_set::Window;

use super::appending::append_in_place;
use super::arithmetic::small;
use super::building::is_multiple;
use super::maps::update_in_copy;
use super::matching::{cursor, take_unsigned};
use crate::context::continuation;
use crate::machine::{Machine, Registers};
use crate::terms::{Terms, index, key, may_be_same};

/// Where the loop has got to. Its stack stops short of the room that is kept for a context.
struct State<'a> {
    registers: Registers<'a>,
    code: &'a [u8],
    /// From the next instruction to the end of the code.
    ahead: &'a [u8],
    fuel: i32,
    has_mail: bool,
    has_received: &'a mut bool,
}

impl State<'_> {
    #[inline(always)]
    fn pc(&self) -> usize {
        self.code.len() - self.ahead.len()
    }

    #[inline(always)]
    fn skip(&mut self, bytes: usize) -> Option<()> {
        self.ahead.get(bytes..).map(|rest| self.ahead = rest)
    }

    /// Goes somewhere for a reduction, and leaves the loop if that was the last.
    #[inline(always)]
    fn go_to(&mut self, pc: usize) -> Option<()> {
        (self.ahead, self.fuel) = (self.code.get(pc..)?, self.fuel - 1);
        (self.fuel > 0).then_some(())
    }

    #[inline(always)]
    fn allocate(&mut self, slots: u8) -> Option<()> {
        let Registers { stack, top, .. } = &mut self.registers;
        let new_top = top.checked_sub(slots.into())?;
        // What lies below the frame is unused, so a small one is cleared with a single store.
        match stack.get_mut(..*top)?.last_chunk_mut::<4>() {
            Some(words) if slots <= 4 => *words = [NIL; _],
            _ => stack.get_mut(new_top..*top)?.fill(NIL),
        }
        *top = new_top;
        Some(())
    }

    #[inline(always)]
    fn free(&mut self, slots: u8) {
        self.registers.top = self.registers.top.wrapping_add(slots.into());
    }

    #[inline(always)]
    fn leave(&mut self, slots: u8) -> Option<()> {
        let top = self.registers.top.wrapping_add(slots.into());
        let offset = self.registers.stack.get(top)?.payload(kind::CONTINUATION)?;
        self.registers.top = top + 1;
        self.go_to(offset as usize)
    }
}

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn run_fast(&mut self) {
        let floor = self.context_room();
        let Registers { x, stack, top } = &mut self.registers;
        let Some(stack) = stack.get_mut(floor..) else { return };
        let registers = Registers { x, stack, top: top.wrapping_sub(floor) };
        let (code, has_received) = (self.terms.unit.code, &mut self.has_received);
        let Some(ahead) = code.get(self.pc..) else { return };
        let has_mail = !self.mail.is_empty();
        let state = &mut State { registers, code, ahead, fuel: self.fuel, has_mail, has_received };
        run(state, &mut self.terms);
        // Code that pops more than it has pushed finds an empty stack.
        *top = state.registers.top.min(state.registers.stack.len()) + floor;
        (self.pc, self.fuel) = (state.pc(), state.fuel);
    }
}

/// The label of the case for a value.
#[inline(always)]
fn select(cases: &[u8], value: Option<usize>) -> u16 {
    let Some(value) = value.and_then(|it| u16::try_from(it).ok()) else { return 0 };
    let mut cases = cases.as_chunks().0;
    while cases.len() > 6 {
        let (lower, upper) = cases.split_at(cases.len() / 2);
        cases = if upper.first().is_some_and(|&it| Case::from_bytes(it).value <= value) {
            upper
        } else {
            lower
        };
    }
    cases
        .iter()
        .map(|&it| Case::from_bytes(it))
        .find(|it| it.value == value)
        .map_or(0, |it| it.label)
}

/// Makes an object from a list of sources, after the words that `first` gives for their number.
#[inline(always)]
fn gather<const N: usize>(
    registers: &Registers,
    terms: &mut Terms,
    mut sources: &[u8],
    first: impl Fn(usize) -> [Word; N],
) -> Option<mote_heap::Address> {
    let unit = terms.unit;
    // Each source takes at least a byte, so this is enough.
    let (at, room) = terms.heap.reserve(N + sources.len()).ok()?;
    let (head, rest) = room.split_first_chunk_mut()?;
    let mut count = 0;
    while !sources.is_empty() {
        *rest.get_mut(count)? = registers.source(unit, &mut sources)?;
        count += 1;
    }
    *head = first(count);
    terms.heap.take_back(at + N + count);
    Some(at)
}

/// Where a fun with so many arguments starts. What it has captured is put after them.
#[inline(always)]
pub(super) fn enter_fun(
    registers: &mut Registers,
    terms: &Terms,
    fun: Word,
    arity: u8,
) -> Option<usize> {
    let (index, captured) = match terms.record(fun)? {
        (class::FUN, [index, captured @ ..]) | (class::EXPORT, [_, _, _, index, captured @ ..]) => {
            (index, captured)
        }
        _ => return None,
    };
    let function = terms.unit.function(self::index(index.word())?)?;
    let places = registers.x.get_mut(arity.into()..function.arity.into())?;
    if places.len() != captured.len() {
        return None;
    }
    places.iter_mut().zip(captured).for_each(|(place, it)| *place = it.word());
    Some(function.offset as usize)
}

#[inline(always)]
#[rustfmt::skip]
fn run(state: &mut State, terms: &mut Terms) -> Option<Infallible> {
    let unit = terms.unit;

    macro_rules! get { ($register:expr) => { state.registers.get($register)? } }
    macro_rules! set { ($register:expr, $word:expr) => {{ let word = $word; state.registers.set($register, word)? }} }
    macro_rules! atom { ($key:expr) => { term::atom(Key($key)) } }
    macro_rules! entry { ($function:expr) => { unit.entry($function.into())? } }
    macro_rules! field { ($tuple:expr, $index:expr) => { terms.get($tuple.address() + 1 + usize::from($index))? } }
    /// Two small integers are in the order of their words.
    macro_rules! ordered { ($left:expr, $operator:tt, $right:expr) => {{
        let (left, right): (Word, Word) = ($left, $right);
        (left.is_int() && right.is_int()).then_some((left.0 as i32) $operator (right.0 as i32))?
    }} }
    macro_rules! same { ($left:expr, $right:expr) => {{
        let (left, right) = ($left, $right);
        left == right || (!may_be_same(left, right)).then_some(false)?
    }} }
    macro_rules! equal { ($left:expr, $right:expr) => {{
        let (left, right) = ($left, $right);
        left == right || (!left.is_pointer() && !right.is_pointer()).then_some(false)?
    }} }

    /// An arm gives its register's new value, or does something, or says whether its test holds, or
    /// is told where it and its list end and says where to go on.
    macro_rules! dispatch {
        (
            values { $( $value:ident { $to:ident $(, $a:ident)* } => $result:expr, )+ }
            effects { $( $effect:ident { $($b:ident),* } => $action:expr, )+ }
            tests { $( $test:ident { $($c:ident),* } => $holds:expr, )+ }
            lists { $( $listed:ident { $($d:ident),* ; $list:ident } => $skipped:expr, )+ }
            transfers { $( $transfer:ident { $($e:ident),* } $(, $end:ident)? => $going:expr, )+ }
        ) => {{
            let bytes: &Window = state.ahead.first_chunk()?;
            match bytes[0] {
                $(op::$value::FIRST_BYTE => {
                    let op::$value { $to $(, $a)* } = op::$value::read(bytes);
                    set!($to, $result);
                    state.skip(op::$value::SIZE)?;
                })+
                $(op::$effect::FIRST_BYTE => {
                    let op::$effect { $($b,)* .. } = op::$effect::read(bytes);
                    $action;
                    state.skip(op::$effect::SIZE)?;
                })+
                $(op::$test::FIRST_BYTE => {
                    let op::$test { $($c,)* or } = op::$test::read(bytes);
                    if $holds {
                        state.skip(op::$test::SIZE)?;
                    } else {
                        // A branch, which is predicted, where a choice of offset would make the next fetch wait.
                        core::hint::cold_path();
                        state.skip(op::$test::SIZE + usize::from(or))?;
                    }
                })+
                $(op::$listed::FIRST_BYTE => {
                    let op::$listed { $($d,)* $list } = op::$listed::read(bytes);
                    let ($list, rest) = state.ahead.get(op::$listed::SIZE..)?.split_at_checked($list.into())?;
                    let skipped: u16 = $skipped;
                    state.ahead = rest.get(skipped.into()..)?;
                })+
                $(op::$transfer::FIRST_BYTE => {
                    let op::$transfer { $($e),* } = op::$transfer::read(bytes);
                    $(let $end = state.pc() + op::$transfer::SIZE;)?
                    $going?;
                })+
                _ => return None,
            }
        }};
    }

    loop { dispatch! {
        values {
            Move { to, from } => get!(from),
            Load { to, value } => Terms::constant(unit, Constant::from_operand(value))?,
            LoadInt { to, value } => Word::int(value),
            LoadNil { to } => NIL,

            Add { to, left, right } => small::add(get!(left), get!(right))?,
            AddInt { to, left, right } => small::add(get!(left), Word::int(right))?,
            Subtract { to, left, right } => small::subtract(get!(left), get!(right))?,
            Multiply { to, left, right } => small::multiply(get!(left), get!(right))?,
            MultiplyInt { to, left, right } => small::multiply(get!(left), Word::int(right))?,
            Divide { to, left, right } => small::calculate(get!(left), get!(right), i32::checked_div)?,
            Remainder { to, left, right } => small::calculate(get!(left), get!(right), i32::checked_rem)?,
            And { to, left, right } => small::combine(get!(left), get!(right), |left, right| left & right)?,
            AndInt { to, left, right } => small::combine(get!(left), Word::int(right), |left, right| left & right)?,
            Or { to, left, right } => small::combine(get!(left), get!(right), |left, right| left | right)?,
            Xor { to, left, right } => small::combine(get!(left), get!(right), |left, right| left ^ right | 1)?,
            ShiftLeft { to, left, right } => small::calculate(get!(left), get!(right), small::shift_left)?,
            ShiftRight { to, left, right } => small::calculate(get!(left), get!(right), small::shift_right)?,

            Cons { to, head, tail } => terms.cons(get!(head), get!(tail)).ok()?,
            Head { to, list } => terms.split(get!(list))?[0],
            Tail { to, list } => terms.split(get!(list))?[1],
            Field { to, tuple, index } => field!(get!(tuple), index),

            Rest { to, cursor } => terms.new_slice(class::SLICE, terms.bits(get!(cursor))?).ok()?,
            Tell { to, cursor } => terms.get(get!(cursor).address() + 2)?,
        }
        effects {
            MoveTwo { to, from, next_to, next_from } => { set!(to, get!(from)); set!(next_to, get!(next_from)) },
            MoveFar { to, from } => {
                let word = *state.registers.place(Register::from_far(from))?;
                *state.registers.place(Register::from_far(to))? = word;
            },
            Swap { left, right } => { let first = get!(left); set!(left, get!(right)); set!(right, first) },
            Allocate { slots } => state.allocate(slots)?,
            AllocateMove { slots, to, from } => { state.allocate(slots)?; set!(to, get!(from)) },
            Free { slots } => state.free(slots),
            OnFail {} => {},
            Accept {} => { terms.accept_message().ok()?; *state.has_received = true },
            Split { head, tail, list } => { let pair = terms.split(get!(list))?; set!(head, pair[0]); set!(tail, pair[1]) },
            Fields { to, next_to, tuple, index } => {
                let [first, second] = terms.array(get!(tuple).address() + 1 + usize::from(index))?;
                set!(to, first);
                set!(next_to, second);
            },
            SetField { tuple, index, value } => terms.overwrite(get!(tuple), index.into(), get!(value))?,
            Seek { cursor, position } => {
                let (word, position) = (get!(cursor), get!(position));
                self::cursor(terms, word).filter(|bits| index(position).is_some_and(|it| it <= bits.end))?;
                terms.heap.set(word.address() + 2, position).ok()?
            },
        }
        tests {
            IsType { value, types } => terms.type_of(get!(value)).intersects(Types::from_bits_retain(types)),
            IsPair { value } => get!(value).has_tag(PAIR),
            IsNil { value } => get!(value) == NIL,
            IsArity { value, arity } => terms.arity(get!(value)) == Some(arity.into()),
            IsTagged { value, arity, tag } => {
                let (value, header) = (get!(value), Header::new(Layout::Tuple, arity.into()).0);
                value.has_tag(TUPLE) && terms.array(value.address()) == Some([header, atom!(tag)])
            },
            IsSame { left, right } => same!(get!(left), get!(right)),
            IsNotSame { left, right } => !same!(get!(left), get!(right)),
            IsEqual { left, right } => equal!(get!(left), get!(right)),
            IsNotEqual { left, right } => !equal!(get!(left), get!(right)),
            IsLess { left, right } => ordered!(get!(left), <, get!(right)),
            IsAtLeast { left, right } => ordered!(get!(left), >=, get!(right)),
            IsAtom { left, right } => get!(left) == atom!(right),
            IsNotAtom { left, right } => get!(left) != atom!(right),
            IsInt { left, right } => get!(left) == Word::int(right),
            IsNotInt { left, right } => get!(left) != Word::int(right),
            IsLessInt { left, right } => ordered!(get!(left), <, Word::int(right)),
            IsAtMostInt { left, right } => ordered!(get!(left), <=, Word::int(right)),
            IsGreaterInt { left, right } => ordered!(get!(left), >, Word::int(right)),
            IsAtLeastInt { left, right } => ordered!(get!(left), >=, Word::int(right)),

            SplitOr { head, tail, list } => match get!(list) {
                list if list.has_tag(PAIR) => { let pair = terms.split(list)?; set!(head, pair[0]); set!(tail, pair[1]); true },
                _ => false,
            },
            MapGet { to, map, key } => match terms.try_get(terms.node(get!(map))?, get!(key))? {
                Some(value) => { set!(to, value); true },
                None => false,
            },
            MapGetAtom { to, map, key } => {
                let leaf = terms.node(get!(map)).filter(|it| !it.is_branch)?;
                match terms.slot_of(leaf, atom!(key)) {
                    Some(slot) => { set!(to, terms.get(leaf.value_address(slot))?); true },
                    None => false,
                }
            },

            Peek { to } => match terms.current_message() {
                Some(message) => { set!(to, message); true },
                None => (!state.has_mail).then_some(false)?,
            },

            StartMatch { to, value } => match get!(value) {
                value if cursor(terms, value).is_some() => { set!(to, value); true },
                value if let Some(bits) = terms.bits(value) => { set!(to, terms.new_slice(class::CURSOR, bits).ok()?); true },
                _ => false,
            },
            HasBits { cursor, bits, unit } => {
                let beyond = self::cursor(terms, get!(cursor))?.len().checked_sub(bits.into());
                beyond.is_some_and(|beyond| is_multiple(beyond, unit.max(1).into()))
            },
            HasExactly { cursor, bits } => self::cursor(terms, get!(cursor))?.len() == usize::from(bits),
            TakeUnsigned { to, cursor, bits } => match take_unsigned(terms, get!(cursor), bits.into())? {
                Some(value) => { set!(to, value); true },
                None => false,
            },
        }
        lists {
            SelectAtom { value; cases } => select(cases, key(get!(value)).map(|key| key.0.into())),
            SelectInt { value; cases } => select(cases, index(get!(value))),
            SelectArity { value; cases } => select(cases, terms.arity(get!(value))),
            Tuple { to; elements } => {
                let tuple = gather(&state.registers, terms, elements, |count| [Header::new(Layout::Tuple, count).0])?;
                set!(to, Word::pointer(TUPLE, tuple));
                0
            },
            Fun { to, function; captured } => {
                let first = |count| [Header::record(class::FUN, u8::saturating_add(count as u8, 1)).0, Word::count(function.into())];
                set!(to, Word::pointer(BOXED, gather(&state.registers, terms, captured, first)?));
                0
            },
            MapUpdate { to, map; pairs } => { set!(to, { let map = get!(map); update_in_copy(&state.registers.reborrow(), terms, map, pairs)? }); 0 },
            Append { to; segments } => { set!(to, append_in_place(&state.registers.reborrow(), terms, segments)?); 0 },
            CallNative { to, native; arguments } => {
                const ELEMENT: u8 = Native::Element as u8;
                let mut arguments = Some(arguments).filter(|_| native == ELEMENT)?;
                let place = index(state.registers.source(unit, &mut arguments)?)?;
                let elements = terms.tuple(state.registers.source(unit, &mut arguments)?)?;
                set!(to, elements.get(place.wrapping_sub(1))?.word());
                0
            },
        }
        transfers {
            Call { function }, end => {
                let entry = entry!(function);
                state.registers.push(continuation(end))?;
                state.go_to(entry)
            },
            MoveCall { to, from, function }, end => {
                let entry = entry!(function);
                state.registers.top.checked_sub(1)?;
                set!(to, get!(from));
                state.registers.push(continuation(end))?;
                state.go_to(entry)
            },
            TailCall { slots, function } => { state.free(slots); state.go_to(entry!(function)) },
            MoveTailCall { to, from, slots, function } => {
                set!(to, get!(from));
                state.free(slots);
                state.go_to(entry!(function))
            },
            CallFun { fun, arity }, end => {
                state.registers.top.checked_sub(1)?;
                let fun = get!(fun);
                let entry = enter_fun(&mut state.registers, terms, fun, arity)?;
                state.registers.push(continuation(end))?;
                state.go_to(entry)
            },
            TailCallFun { fun, arity, slots } => {
                let fun = get!(fun);
                let entry = enter_fun(&mut state.registers, terms, fun, arity)?;
                state.free(slots);
                state.go_to(entry)
            },
            Return { slots } => state.leave(slots),
            ReturnValue { value, slots } => { state.registers.x[0] = get!(value); state.leave(slots) },
            Jump { to }, end => state.go_to(end.wrapping_add_signed(to.into())),
            JumpFar { to }, end => state.go_to(end.wrapping_add_signed(to as isize)),
            Try { slot, handler }, end => {
                state.skip(op::Try::SIZE)?;
                state.registers.set(slot, Word::immediate(kind::HANDLER, (end + usize::from(handler)) as u32))
            },
        }
    } }
}
