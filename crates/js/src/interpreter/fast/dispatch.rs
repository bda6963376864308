//! Makes the fast loop from its table of arms.
//!
//! A row of the table is an instruction's operands, perhaps a mark, and an expression. That gives its
//! register's new value, or does something, or says whether to jump, or gives the call to make or the
//! value to return.
//!
//! | Mark | The arm |
//! |---|---|
//! | None | Is inside the loop. |
//! | `apart` | On a chip, is a function of its own, since a long arm takes registers from all the others. So too in a debug build, which then compiles sooner. |
//! | `try [quicker]` | Is always apart, and runs only if the quicker expression, inside the loop, fails. |
//! | `integers` | Is apart, and is first tried in the loop with `i32`s, and the operators of that module. |

use mote_package::instruction_set::Window;

use super::registers::Registers;
use crate::machine::Machine;
use crate::value::Value;

macro_rules! fast_loop {
    (
        with $names:tt
        values { $( $value:ident $a:tt $($a_mark:ident $([$a_try:expr])?)? => $result:expr, )+ }
        effects { $( $effect:ident $b:tt $($b_mark:ident $([$b_try:expr])?)? => $action:expr, )+ }
        jumps { $( $jump:ident $c:tt $($c_mark:ident)? => $taken:expr, )+ }
        calls { $( $call:ident $d:tt $(try [$d_try:expr])? => $callee:expr, )+ }
        returns { $( $return:ident $e:tt => $returned:expr, )+ }
    ) => {
        use mote_isa::js::op;
        use mote_package::instruction_set::Window;

        use super::calls::{self, Site};
        use super::dispatch::{apart, arm, as_arm, each_byte, failing, marked, storing};
        use super::registers::Registers;
        use crate::machine::Machine;

        #[inline(always)]
        #[allow(unused_macros, unused_variables, reason = "every arm is offered the same names")]
        pub fn run<'a, const ROOMY: bool>(
            rest: &mut &'a [u8],
            stack: &mut &mut [u64],
            machine: &mut Machine<'a>,
        ) -> Option<core::convert::Infallible> {
            let mut registers = Registers::at::<ROOMY>(stack, machine.frame)?;
            loop {
                // `first_chunk` would leave a test for null in the loop.
                let [bytes, ..]: &[Window] = rest.as_chunks().0 else {
                    // A way out of its own keeps the moves that leaving takes out of a computer's loop.
                    #[cfg(not(target_os = "none"))]
                    core::hint::black_box(0_u8);
                    return None;
                };
                match bytes[0] {
                    $(op::$value::FIRST_BYTE => {
                        let (first, then) = marked!($names, $value $a, $result $(, $a_mark $([$a_try])?)?;
                            |arm| storing(|bytes| op::$value::read(bytes).to, arm));
                        if first(bytes, registers.lend(), machine).is_none() {
                            then(bytes, registers.lend(), machine)?;
                        }
                        *rest = rest.get(op::$value::SIZE..)?;
                    })+
                    $(op::$effect::FIRST_BYTE => {
                        let (first, then) = marked!($names, $effect $b, $action? $(, $b_mark $([$b_try?])?)?; |arm| arm);
                        if first(bytes, registers.lend(), machine).is_none() {
                            then(bytes, registers.lend(), machine)?;
                        }
                        *rest = rest.get(op::$effect::SIZE..)?;
                    })+
                    $(op::$jump::FIRST_BYTE => {
                        let distance = || op::$jump::read(bytes).target as isize;
                        let (first, then) = marked!($names, $jump $c, $taken $(, $c_mark)?; |arm| arm);
                        match first(bytes, registers.lend(), machine) {
                            Some(is_taken) => machine.branch(rest, op::$jump::SIZE, is_taken, distance)?,
                            None => {
                                let is_taken = then(bytes, registers.lend(), machine)?;
                                machine.branch(rest, op::$jump::SIZE, is_taken, distance)?
                            }
                        }
                    })+
                    $(op::$call::FIRST_BYTE => {
                        let site = |bytes: &Window| {
                            let op::$call { to, arguments, .. } = op::$call::read(bytes);
                            Site { size: op::$call::SIZE, to, arguments }
                        };
                        machine.cursor.park(rest);
                        $(if let Some(target) = arm!($names, $call $d, $d_try)(bytes, registers, machine)
                            && let Some(first) = calls::make_quickly::<ROOMY>(rest, machine, stack, site(bytes), target)
                        {
                            *rest = first;
                            registers = Registers::at::<ROOMY>(stack, machine.frame)?;
                            machine.spend()?;
                            continue;
                        })?
                        *rest = machine.cursor.unpark();
                        *rest = calls::make::<ROOMY>(rest, machine, stack, site, arm!($names, $call $d, $callee))?;
                        machine.spend()?;
                        registers = Registers::at::<ROOMY>(stack, machine.frame)?;
                    })+
                    $(op::$return::FIRST_BYTE => {
                        let result = arm!($names, $return $e, $returned)(bytes, registers.lend(), machine)?;
                        let returned = calls::Returned::from(registers, result)?;
                        *rest = returned.deliver(machine, stack)?;
                        registers = Registers::at::<ROOMY>(stack, machine.frame)?;
                    })+
                    op::NewArray::FIRST_BYTE => *rest = super::literals::new_array::<ROOMY>(machine, registers.lend(), rest)?,
                    op::CallNative::FIRST_BYTE => *rest = calls::native(machine, registers.lend(), rest)?,
                    #[allow(unreachable_patterns, clippy::manual_range_patterns, reason = "it is for the bytes that are left")]
                    each_byte!() => return None,
                }
            }
        }
    };
}

/// Makes an [`Arm`] of an expression, with all that it may name.
macro_rules! arm {
    (($cursor:ident, $program:ident, $heap:ident, $cache:ident), $name:ident $operands:tt, $body:expr) => {
        as_arm(#[inline(always)] |bytes, registers, machine| {
            let op::$name $operands = op::$name::read(bytes);
            let Machine { cursor: $cursor, program: $program, heap: $heap, cache: $cache, .. } = machine;
            macro_rules! get { ($register:expr) => { registers.get($register)? } }
            macro_rules! copy { ($register:expr) => { registers.copy($register)? } }
            macro_rules! int { ($operand:expr) => { Value::int($operand.into()) } }
            macro_rules! integer { ($register:expr) => { registers.integer($register)? } }
            macro_rules! object { ($register:expr) => { get!($register).as_object()? } }
            Some($body)
        })
    };
}

/// Makes the two [`Arm`]s that a mark asks for: one for inside the loop, and one for when that fails.
/// The closure at the end adds what is to be done with an outcome.
macro_rules! marked {
    (@one $names:tt, $name:ident $operands:tt, $body:expr; |$arm:ident| $finished:expr) => {{
        let $arm = arm!($names, $name $operands, $body);
        $finished
    }};
    ($names:tt, $name:ident $operands:tt, $body:expr; $($finish:tt)+) => {{
        let arm = marked!(@one $names, $name $operands, $body; $($finish)+);
        (arm, failing(arm))
    }};
    ($names:tt, $name:ident $operands:tt, $body:expr, apart; $($finish:tt)+) => {{
        let arm = marked!(@one $names, $name $operands, $body; $($finish)+);
        (failing(arm), apart::<false, _>(arm))
    }};
    ($names:tt, $name:ident $operands:tt, $body:expr, try [$quicker:expr]; $($finish:tt)+) => {(
        marked!(@one $names, $name $operands, $quicker; $($finish)+),
        apart::<true, _>(marked!(@one $names, $name $operands, $body; $($finish)+)),
    )};
    ($names:tt, $name:ident $operands:tt, $body:expr, integers; $($finish:tt)+) => {(
        marked!(@one $names, $name $operands, {
            use crate::interpreter::integers::*;
            macro_rules! get { ($register:expr) => { integer!($register) } }
            macro_rules! int { ($operand:expr) => { i32::from($operand) } }
            $body
        }; $($finish)+),
        // Doubles are common, but a chip has to call for them anyway.
        apart::<{ cfg!(target_os = "none") }, _>(marked!(@one $names, $name $operands, $body; $($finish)+)),
    )};
}

/// As `_`, except that the compiler then sees no need to check its jump table's range.
#[rustfmt::skip]
macro_rules! each_byte { () => {
    0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 13 | 14 | 15 | 16 | 17 | 18 | 19 | 20 | 21 | 22 | 23 | 24 | 25 | 26 | 27 | 28 | 29 |
    30 | 31 | 32 | 33 | 34 | 35 | 36 | 37 | 38 | 39 | 40 | 41 | 42 | 43 | 44 | 45 | 46 | 47 | 48 | 49 | 50 | 51 | 52 | 53 | 54 | 55 | 56 |
    57 | 58 | 59 | 60 | 61 | 62 | 63 | 64 | 65 | 66 | 67 | 68 | 69 | 70 | 71 | 72 | 73 | 74 | 75 | 76 | 77 | 78 | 79 | 80 | 81 | 82 | 83 |
    84 | 85 | 86 | 87 | 88 | 89 | 90 | 91 | 92 | 93 | 94 | 95 | 96 | 97 | 98 | 99 | 100 | 101 | 102 | 103 | 104 | 105 | 106 | 107 | 108 |
    109 | 110 | 111 | 112 | 113 | 114 | 115 | 116 | 117 | 118 | 119 | 120 | 121 | 122 | 123 | 124 | 125 | 126 | 127 | 128 | 129 | 130 |
    131 | 132 | 133 | 134 | 135 | 136 | 137 | 138 | 139 | 140 | 141 | 142 | 143 | 144 | 145 | 146 | 147 | 148 | 149 | 150 | 151 | 152 |
    153 | 154 | 155 | 156 | 157 | 158 | 159 | 160 | 161 | 162 | 163 | 164 | 165 | 166 | 167 | 168 | 169 | 170 | 171 | 172 | 173 | 174 |
    175 | 176 | 177 | 178 | 179 | 180 | 181 | 182 | 183 | 184 | 185 | 186 | 187 | 188 | 189 | 190 | 191 | 192 | 193 | 194 | 195 | 196 |
    197 | 198 | 199 | 200 | 201 | 202 | 203 | 204 | 205 | 206 | 207 | 208 | 209 | 210 | 211 | 212 | 213 | 214 | 215 | 216 | 217 | 218 |
    219 | 220 | 221 | 222 | 223 | 224 | 225 | 226 | 227 | 228 | 229 | 230 | 231 | 232 | 233 | 234 | 235 | 236 | 237 | 238 | 239 | 240 |
    241 | 242 | 243 | 244 | 245 | 246 | 247 | 248 | 249 | 250 | 251 | 252 | 253 | 254 | 255
} }

pub(super) use {arm, each_byte, fast_loop, marked};

/// Runs the instruction in a window, or gives `None` having changed nothing.
pub trait Arm<T>: Fn(&Window, Registers, &mut Machine) -> Option<T> + Copy {}

impl<T, F: Fn(&Window, Registers, &mut Machine) -> Option<T> + Copy> Arm<T> for F {}

/// Gives a closure its types, and a place where it may have an attribute.
#[inline(always)]
pub fn as_arm<T, F: Fn(&Window, Registers, &mut Machine) -> Option<T> + Copy>(closure: F) -> F {
    closure
}

#[inline(always)]
pub fn storing(to: impl Fn(&Window) -> u8 + Copy, arm: impl Arm<Value>) -> impl Arm<()> {
    as_arm(
        #[inline(always)]
        move |bytes, mut registers, machine| {
            let result = arm(bytes, registers.lend(), machine)?;
            registers.set(to(bytes), result)
        },
    )
}

/// An arm that never succeeds, with the type of outcome that another has.
#[inline(always)]
pub fn failing<T>(_: impl Arm<T>) -> impl Arm<T> {
    as_arm(|_, _, _| None)
}

#[inline(always)]
pub fn apart<const IS_RARE: bool, T>(arm: impl Arm<T>) -> impl Arm<T> {
    #[inline(never)]
    fn call<T>(
        arm: impl Arm<T>,
        bytes: &Window,
        registers: Registers,
        machine: &mut Machine,
    ) -> Option<T> {
        arm(bytes, registers, machine)
    }
    as_arm(
        #[inline(always)]
        move |bytes, registers, machine| {
            if IS_RARE {
                core::hint::cold_path();
            } else if cfg!(not(any(target_os = "none", debug_assertions))) {
                return arm(bytes, registers, machine);
            }
            call(arm, bytes, registers, machine)
        },
    )
}
