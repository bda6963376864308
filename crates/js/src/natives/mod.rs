//! The natives: the Rust functions that the library's JavaScript is built on.
//!
//! `library/natives*.d.ts` says what each does. A native takes the machine and ordinary Rust types,
//! allocates before it changes anything, and takes at most [`Machine::STEPS_PER_CALL`] steps when the
//! work it is given has no small bound. Only the library's code can name one, so their numbers are
//! free to change.

mod arrays;
mod bigints;
mod bytes;
mod case;
mod code;
mod collections;
mod control;
mod convert;
mod data;
pub mod devices;
mod guests;
mod iteration;
mod join;
mod json;
mod kernel;
mod math;
mod normalization;
mod numbers;
mod objects;
mod packing;
mod piece;
mod plain_objects;
mod process;
mod promises;
pub mod quick;
mod regexp_compiler;
mod regexp_shortcuts;
mod regexps;
mod requests;
mod string_shortcuts;
mod strings;
mod text;
mod traces;
mod typed_arrays;

use convert::{Entry, entry};
pub use requests::Values;

use crate::embed;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::process::Process;
use crate::value::Value;

/// Answers a call to a built-in from `this` and the arguments, or gives `None`, having changed
/// nothing, so that the built-in's JavaScript runs.
pub type Shortcut = fn(&mut Machine, Value, Arguments) -> Answer;

type Answer = Result<Option<Value>>;

macro_rules! natives {
    (
        requests: $($request_name:literal => $request:expr,)+
        always: $($name:literal => $function:expr,)+
        full: $($full_name:literal => $full:expr,)+
    ) => {
        const REQUESTS: &[fn(&mut Process, Values) -> crate::process::Result] = &[$($request),+];
        const NATIVES: &[Entry] = if cfg!(feature = "full") {
            &[$(entry!($function),)+ $(entry!($full),)+]
        } else {
            &[$(entry!($function),)+]
        };
        pub const NATIVE_NAMES: &[&str] = &[
            "compile", "findNative", "callNative", "sendData",
            $($request_name,)+ $($name,)+ $($full_name,)+
        ];
        /// How many of them, from the first, the lean profile's library may name.
        #[cfg(feature = "bootstrap")]
        pub const LEAN_NATIVES: usize = FIRST_NATIVE + [$($name),+].len();
    };
}

macro_rules! shortcuts {
    (
        always: $($name:literal => $function:expr,)+
        full: $($full_name:literal => $full:expr,)+
    ) => {
        const SHORTCUTS: &[Shortcut] =
            if cfg!(feature = "full") { &[$($function,)+ $($full,)+] } else { &[$($function,)+] };
        pub const SHORTCUT_NAMES: &[&str] = &[$($name,)+ $($full_name,)+];
        /// How many of them, from the first, the lean profile has.
        #[cfg(feature = "bootstrap")]
        pub const LEAN_SHORTCUTS: usize = [$($name),+].len();
    };
}

// The requests that the embedder answers come first.
pub const COMPILE: u8 = 0;
pub const FIND_NATIVE: u8 = 1;
pub const CALL_NATIVE: u8 = 2;
pub const SEND_DATA: u8 = 3;
const FIRST_REQUEST: usize = 4;
const FIRST_NATIVE: usize = FIRST_REQUEST + REQUESTS.len();

natives! {
    requests:
    "ownId" => kernel::own_id,
    "spawnProcess" => kernel::spawn,
    "setRank" => kernel::set_priority,
    "isRunning" => kernel::is_alive,
    "killProcess" => kernel::kill,
    "endProcess" => kernel::end,
    "setTie" => kernel::tie,
    "setName" => kernel::register,
    "findName" => kernel::whereis,
    "sendWords" => kernel::send,
    "peekMessage" => kernel::peek,
    "takeMessage" => kernel::take,
    "askStore" => data::ask_store,
    "takeAnswer" => data::take_answer,
    "loadCode" => code::load,
    "sweepCode" => code::sweep,
    "setClaim" => kernel::claim,
    "takeDeviceNews" => kernel::take_device_news,

    always:
    "isGlobalLexical" => guests::is_global_lexical,
    "putGlobalLexical" => guests::put_global_lexical,

    "classOf" => objects::class_of,
    "create" => objects::create,
    "slot" => objects::slot,
    "setSlot" => objects::set_slot,
    "isConstructor" => objects::is_constructor,
    "isClass" => objects::is_class,
    "isSloppy" => objects::is_sloppy,
    "isPristine" => objects::is_pristine,
    "isBare" => objects::is_bare,
    "prototypeOf" => objects::prototype_of,
    "setPrototype" => objects::set_prototype,
    "isExtensible" => objects::is_extensible,
    "preventExtensions" => objects::prevent_extensions,
    "ownAttributes" => objects::own_attributes,
    "ownValue" => objects::own_value,
    "ownSetter" => objects::own_setter,
    "putOwn" => objects::put_own,
    "removeOwn" => objects::remove_own,
    "keyLimit" => objects::key_limit,
    "keyAt" => objects::key_at,
    "newArray" => objects::new_array,
    "isDense" => objects::is_dense,
    "copyRun" => arrays::copy_run,

    "unitAt" => strings::unit_at,
    "substring" => strings::substring,
    "newSymbol" => strings::new_symbol,
    "newPrivateName" => strings::new_private_name,
    "symbolDescription" => strings::symbol_description,

    "fromCodePoint" => text::from_code_point,
    "fromCodePoints" => text::from_code_points,
    "isSpace" => text::is_space,
    "findText" => text::find,
    "skipUnescaped" => text::skip_unescaped,
    "changeCase" => case::change_case,
    "takeJsonUnit" => json::take_unit,
    "takeJsonScalar" => json::take_scalar,
    "parseFlags" => regexps::parse_flags,
    "allocateRegExp" => regexps::create,
    "matchPattern" => regexps::match_pattern,
    "hasGroupNames" => regexps::has_names,
    "groupName" => regexps::group_name,

    "retry" => control::retry,
    "constructWith" => control::construct_with,
    "resume" => control::resume,
    "isSuspended" => control::is_suspended,
    "scopeSlot" => control::scope_slot,
    "setScopeSlot" => control::set_scope_slot,
    "processState" => process::state,
    "setProcessState" => process::set_state,
    "writeText" => process::write_text,
    "uptime" => process::uptime,
    "unixMillis" => process::unix_millis,
    "hasCapability" => process::has_capability,
    "openDevice" => devices::open,
    "queryDevice" => devices::query,
    "commandDevice" => devices::command,
    "transferBytes" => devices::transfer,
    "globalNamed" => process::global_named,
    "takeErrand" => embed::take_errand,
    "isHeld" => embed::is_held,
    "pack" => packing::pack,
    "unpack" => packing::unpack,

    "numberToRadix" => numbers::to_radix,
    "numberToFixed" => numbers::to_fixed,
    "numberToExponential" => numbers::to_exponential,
    "numberToPrecision" => numbers::to_precision,
    "readFloat" => numbers::read_float,
    "readInteger" => numbers::read_integer,
    "calculate" => math::calculate,
    "nextRandom" => math::next_random,

    "newBytes" => bytes::allocate,
    "copyBytes" => bytes::copy,
    "viewLength" => bytes::view_length,
    "readView" => bytes::read_view,
    "writeView" => bytes::write_view,

    "entryCount" => collections::count,
    "getEntry" => collections::get,
    "putEntry" => collections::put,
    "removeEntry" => collections::remove,
    "clearEntries" => collections::clear,
    "nextKey" => collections::next_key,
    "currentValue" => collections::current_value,
    "getWeakEntry" => collections::weak::get,
    "putWeakEntry" => collections::weak::put,
    "removeWeakEntry" => collections::weak::remove,

    "captureTrace" => traces::capture,
    "lastThrow" => traces::last_throw,
    "traceFunction" => traces::function,
    "traceFile" => traces::file,
    "traceLine" => traces::line,

    // The lean library must not reach those below, and lean firmware does not link them.
    full:
    "listPlainly" => plain_objects::list,
    "copyPlainly" => plain_objects::copy,
    "sliceRun" => arrays::slice_run,
    "moveTail" => arrays::move_tail,
    "joinRun" => join::run,
    "parseJson" => json::parser::parse,
    "jsonMember" => json::writer::member,
    "jsonMembers" => json::writer::members,
    "jsonEscape" => json::writer::escape,
    "mostArguments" => objects::most_arguments,
    "runJob" => promises::run_job,
    "newPlainView" => typed_arrays::new_view,
    "plainProgram" => regexps::plain_program,
    "isCased" => case::is_cased,
    "bigIntToNumber" => numbers::from_bigint,
    "weaken" => collections::weak::weaken,
    "strengthen" => collections::weak::strengthen,
    "numberToBigInt" => bigints::from_number,
    "bigIntLog2" => bigints::log2,
    "wrapBigInt" => bigints::wrap,
    "advanceBigInt" => bigints::advance,
    "compilePattern" => regexp_compiler::compile,
    "decomposePoint" => normalization::decompose,
    "composePair" => normalization::compose,
}

shortcuts! {
    always:
    "push" => arrays::push,
    "charCodeAt" => strings::char_code_at,
    "floor" => math::floor,

    full:
    "Array" => arrays::construct,
    "pop" => arrays::pop,
    "shift" => arrays::shift,
    "hasOwnProperty" => objects::has_own_property,
    "call" => control::call,
    "apply" => control::apply,
    "charAt" => strings::char_at,
    "fromCharCode" => text::from_char_code,
    "slice" => text::slice,
    "includes" => text::includes,
    "indexOf" => text::index_of,
    "startsWith" => string_shortcuts::starts_with,
    "endsWith" => string_shortcuts::ends_with,
    "split" => string_shortcuts::split,
    "trim" => string_shortcuts::trim,
    "toLowerCase" => string_shortcuts::to_lower_case,
    "toUpperCase" => string_shortcuts::to_upper_case,
    "exec" => regexp_shortcuts::exec,
    "test" => regexp_shortcuts::test,
    "replace" => regexp_shortcuts::replace,
    "abs" => math::abs,
    "ceil" => math::ceil,
    "imul" => math::imul,
    "max" => math::max,
    "min" => math::min,
    "round" => math::round,
    "sqrt" => math::sqrt,
    "trunc" => math::trunc,
    "mapGet" => collections::map_get,
    "mapHas" => collections::map_has,
    "mapSet" => collections::map_set,
    "setAdd" => collections::set_add,
    "setHas" => collections::set_has,
    "openIteration" => iteration::open,
    "stepIteration" => iteration::step,
    "stringify" => json::writer::stringify,
    "resumeAfter" => promises::resume_after,
    "resolvePromise" => promises::resolve,
    "then" => promises::then,
    "subarray" => typed_arrays::subarray,
    "typedSlice" => typed_arrays::slice,
    "typedSet" => typed_arrays::set,
    "typedFill" => typed_arrays::fill,
    "typedCopyWithin" => typed_arrays::copy_within,
}

/// The integers that the library imports, other than the classes.
#[cfg(feature = "bootstrap")]
pub const CONSTANTS: &[(&str, i32)] = {
    use mote_kernel::{Stage, Stream, Tie};

    use crate::embed::Errand;
    use crate::interpreter::Resumption;
    use crate::object::Attributes;
    &[
        ("WRITABLE", Attributes::WRITABLE.bits() as i32),
        ("ENUMERABLE", Attributes::ENUMERABLE.bits() as i32),
        ("CONFIGURABLE", Attributes::CONFIGURABLE.bits() as i32),
        ("ACCESSOR", Attributes::ACCESSOR.bits() as i32),
        ("LONGEST_RUN", Machine::STEPS_PER_CALL as i32),
        ("RESUME_NEXT", Resumption::Next as i32),
        ("RESUME_THROW", Resumption::Throw as i32),
        ("RESUME_RETURN", Resumption::Return as i32),
        ("MAX_STRING_LENGTH", crate::strings::Str::MAX_LENGTH as i32),
        ("MAX_BIGINT_BITS", mote_number::integer::MAX_BITS as i32),
        ("NOT_AN_ENTRY", kernel::NOT_AN_ENTRY),
        ("QUOTA_TOO_SMALL", kernel::QUOTA_TOO_SMALL),
        ("NO_RECEIVER", mote_kernel::Refusal::NoReceiver as i32),
        ("NOT_ALLOWED", mote_kernel::Refusal::NotAllowed as i32),
        ("STORE_DONE", Stage::DONE.0 as i32),
        ("STORE_FOUND", Stage::FOUND.0 as i32),
        ("TIE_LINK", Tie::Link as i32),
        ("TIE_MONITOR", Tie::Monitor as i32),
        ("TIE_OWN", Tie::Own as i32),
        ("ERRAND_RESOLVE", Errand::Resolve as i32),
        ("ERRAND_REJECT", Errand::Reject as i32),
        ("ERRAND_CALLBACK", Errand::Callback as i32),
        ("ERRAND_RETURNED", Errand::Returned as i32),
        ("ERRAND_THREW", Errand::Threw as i32),
        ("OUTPUT", Stream::Output as i32),
        ("ERRORS", Stream::Errors as i32),
    ]
};

pub fn call(machine: &mut Machine, native: u8, arguments: Arguments) -> Result {
    match NATIVES.get(usize::from(native).wrapping_sub(FIRST_NATIVE)) {
        Some(native) => native.call(machine, arguments),
        None => machine.request_service(native, arguments),
    }
}

/// Answers one of the requests that are for the kernel.
pub fn serve(process: &mut Process, native: u8, arguments: Values) -> crate::process::Result<()> {
    let request = REQUESTS.get(usize::from(native).wrapping_sub(FIRST_REQUEST)).or_fault()?;
    let result = request(process, arguments)?;
    if process.kernel.is_alive(process.index) {
        process.answer(&mut |_| Ok(result));
    }
    Ok(())
}

/// Shortcuts are numbered from one, since a prologue has zero for none.
#[inline]
pub fn shortcut(number: u8) -> Option<Shortcut> {
    SHORTCUTS.get(usize::from(number).wrapping_sub(1)).copied()
}
