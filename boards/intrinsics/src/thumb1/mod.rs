//! For a Cortex-M0, where they are as small as can be.

use core::cmp::Ordering;

use mote_number::compact::ieee;

core::arch::global_asm!(
    include_str!("../routine.s"),
    include_str!("memory.s"),
    include_str!("division.s"),
    options(raw)
);

macro_rules! routines {
    ($($name:ident($($parameter:ident: $type:ty),+) -> $result:ty = $body:expr;)+) => {$(
        // SAFETY: each has the signature that the ABI gives its name.
        #[unsafe(no_mangle)]
        extern "aapcs" fn $name($($parameter: $type),+) -> $result {
            $body
        }
    )+};
}

routines! {
    __aeabi_dadd(x: f64, y: f64) -> f64 = ieee::add(x, y);
    __aeabi_dsub(x: f64, y: f64) -> f64 = ieee::add(x, -y);
    __aeabi_dmul(x: f64, y: f64) -> f64 = ieee::multiply(x, y);
    __aeabi_ddiv(x: f64, y: f64) -> f64 = ieee::divide(x, y);

    __aeabi_dcmpun(x: f64, y: f64) -> bool = ieee::compare(x, y).is_none();
    __aeabi_dcmpeq(x: f64, y: f64) -> bool = ieee::compare(x, y).is_some_and(Ordering::is_eq);
    __aeabi_dcmplt(x: f64, y: f64) -> bool = ieee::compare(x, y).is_some_and(Ordering::is_lt);
    __aeabi_dcmple(x: f64, y: f64) -> bool = ieee::compare(x, y).is_some_and(Ordering::is_le);
    __aeabi_dcmpgt(x: f64, y: f64) -> bool = ieee::compare(x, y).is_some_and(Ordering::is_gt);
    __aeabi_dcmpge(x: f64, y: f64) -> bool = ieee::compare(x, y).is_some_and(Ordering::is_ge);

    __aeabi_ul2d(x: u64) -> f64 = ieee::from_unsigned(x);
    __aeabi_l2d(x: i64) -> f64 = ieee::from_signed(x);
}
