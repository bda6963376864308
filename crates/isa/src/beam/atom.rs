//! The atoms that the engine itself gives or looks for. Their keys count from zero, and the list only
//! ever grows at its end.

use mote_heap::Word;
use mote_package::Key;

macro_rules! atoms {
    ($($name:ident = $text:literal,)+) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Place { $($name,)+ }

        $(pub const $name: Word = super::term::atom(Key(Place::$name as u16));)+

        pub const WELL_KNOWN: &[&str] = &[$($text),+];
    };
}

atoms! {
    FALSE = "false",
    TRUE = "true",
    OK = "ok",
    UNDEFINED = "undefined",
    INFINITY = "infinity",
    ERROR = "error",
    BADARG = "badarg",
    BADARITH = "badarith",
    BADARITY = "badarity",
    BADFUN = "badfun",
    BADKEY = "badkey",
    BADMAP = "badmap",
    SYSTEM_LIMIT = "system_limit",
    TIMEOUT_VALUE = "timeout_value",
    UNDEF = "undef",
    DOWN = "down",
    EVENT = "event",
    DATA = "data",
    NONODE = "nonode@nohost",
    SEVERED = "severed",
}

#[inline(always)]
pub const fn boolean(is_true: bool) -> Word {
    if is_true { TRUE } else { FALSE }
}
