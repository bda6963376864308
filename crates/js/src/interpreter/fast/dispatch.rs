//! Makes the fast loop from its table of arms.

/// An arm gives its register's new value, or does something, or says whether to jump, or gives
/// the call to make and the flags that rule it out, or gives the value to return.
macro_rules! fast_loop {
    (
        |$cursor:ident, $program:ident, $heap:ident, $cache:ident|
        values { $( $value:ident { $to:ident $(, $a:ident)* } => $result:expr, )+ }
        effects { $( $effect:ident { $($b:ident),* } => $action:expr, )+ }
        jumps { $( $jump:ident { $($c:ident),* ; $target:ident } => $taken:expr, )+ }
        calls { $( $call:ident { $($d:ident),* ; $call_to:ident, $count:ident } => $callee:expr, )+ }
        returns { $( $return:ident { $($e:ident),* } => $returned:expr, )+ }
    ) => {
        #[inline(always)]
        pub fn run<'a, const ROOMY: bool>(
            $cursor: &mut super::Cursor<'a>,
            $program: &crate::program::Program<'a>,
            $heap: &mut mote_heap::Heap,
            stack: &mut [u64],
            $cache: &crate::cache::Cache,
        ) -> Option<core::convert::Infallible> {
            use core::hint::cold_path;
            use mote_isa::js::{Flags, op};
            use mote_package::instruction_set::Window;
            use super::Registers;
            use crate::interpreter::Link;
            use crate::natives::quick;

            let mut registers = Registers::at::<ROOMY>(stack, $cursor.frame)?;

            macro_rules! get { ($register:expr) => { registers.get($register)? } }
            macro_rules! int { ($operand:expr) => { Value::int($operand.into()) } }
            macro_rules! object { ($register:expr) => { get!($register).as_object()? } }
            macro_rules! is { ($register:expr, $types:expr) => {
                quick_type($heap, get!($register))?.intersects(Types::from_bits_retain($types))
            } }

            loop {
                let pc = $cursor.pc as u32 as usize;
                let bytes: &Window = $cursor.code.get(pc..pc.wrapping_add(size_of::<Window>()))?.first_chunk()?;
                match bytes[0] {
                    $(op::$value::FIRST_BYTE => {
                        let op::$value { $to $(, $a)*, .. } = op::$value::read(bytes);
                        let result = $result;
                        registers.set($to, result)?;
                        $cursor.pc += op::$value::SIZE;
                    })+
                    $(op::$effect::FIRST_BYTE => {
                        let op::$effect { $($b,)* .. } = op::$effect::read(bytes);
                        $action?;
                        $cursor.pc += op::$effect::SIZE;
                    })+
                    $(op::$jump::FIRST_BYTE => {
                        let op::$jump { $($c,)* $target } = op::$jump::read(bytes);
                        if $taken {
                            $cursor.pc = ($cursor.pc + op::$jump::SIZE).wrapping_add_signed($target as isize);
                            $cursor.spend()?;
                        } else {
                            $cursor.pc += op::$jump::SIZE;
                        }
                    })+
                    $(op::$call::FIRST_BYTE => {
                        let op::$call { $($d,)* $call_to, $count } = op::$call::read(bytes);
                        let (callee, this, delivery) = $callee;
                        let unusual = if delivery == Delivery::Store { Flags::CLASS } else { Flags::DERIVED };
                        let call = $cursor.call(op::$call::SIZE, $count, $call_to, delivery, callee, this)?;
                        if $cursor.enter::<ROOMY>($program, $heap, stack, call, unusual).is_none() {
                            cold_path();
                            $heap.take_back(this.as_object().filter(|_| delivery == Delivery::Construct)?.0);
                            return None;
                        }
                        registers = Registers::at::<ROOMY>(stack, $cursor.frame)?;
                        $cursor.spend()?;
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
                        registers = Registers::at::<ROOMY>(stack, $cursor.frame + link.frame_size())?;
                        registers.set(link.to(), result)?;
                        $cursor.frame += link.frame_size();
                        $cursor.go_to($program, link.resume_at());
                    })+
                    op::CallNative::FIRST_BYTE => {
                        let op::CallNative { to, native, arguments } = op::CallNative::read(bytes);
                        let end = pc + op::CallNative::SIZE + usize::from(arguments);
                        let arguments = $cursor.code.get(pc + op::CallNative::SIZE..end)?;
                        let result = quick::call($heap, $program, registers.0, native, arguments)?;
                        registers.set(to, result)?;
                        $cursor.pc = end;
                    }
                    _ => return None,
                }
            }
        }
    };
}

pub(super) use fast_loop;
