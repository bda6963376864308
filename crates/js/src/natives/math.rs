//! `Math`.

use mote_number::{compact, math, to_int32};

use super::Answer;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::value::Value;

/// `library/builtins/math.js` numbers these, from the first of one argument to the last of two.
struct Functions {
    unary: [fn(f64) -> f64; 27],
    binary: [fn(f64, f64) -> f64; 3],
}

macro_rules! functions {
    ($kind:ident, $f16round:expr) => {
        Functions {
            unary: [
                $kind::acos,
                $kind::acosh,
                $kind::asin,
                $kind::asinh,
                $kind::atan,
                $kind::atanh,
                $kind::cbrt,
                math::ceil,
                $kind::cos,
                $kind::cosh,
                $kind::exp,
                $kind::expm1,
                math::floor,
                math::fround,
                $kind::log,
                $kind::log10,
                $kind::log1p,
                $kind::log2,
                math::round,
                $kind::sin,
                $kind::sinh,
                $kind::sqrt,
                $kind::tan,
                $kind::tanh,
                math::trunc,
                |x| to_int32(x).leading_zeros().into(),
                $f16round,
            ],
            binary: [$kind::atan2, $kind::hypot, |x, y| {
                to_int32(x).wrapping_mul(to_int32(y)).into()
            }],
        }
    };
}

static FULL: Functions = functions!(math, |x| math::from_half(math::to_half(x)));
/// Its library has no `f16round`.
static LEAN: Functions = functions!(compact, |_| f64::NAN);

pub fn calculate(machine: &mut Machine, operation: usize, x: f64, y: Value) -> Result<f64> {
    let Functions { unary, binary } = if machine.program.profile.is_full() { &FULL } else { &LEAN };
    match unary.get(operation) {
        Some(unary) => Ok(unary(x)),
        None => Ok(binary.get(operation - unary.len()).or_fault()?(x, y.as_number().or_fault()?)),
    }
}

/// Blackman and Vigna's xoroshiro128+. Its weak bits are the lowest, which a double has no room for.
pub fn next_random(machine: &mut Machine, state: Value) -> Result {
    let words = machine.heap.contents_mut(state.as_boxed().or_fault()?)?;
    let words: &mut [_; 4] = words.first_chunk_mut().or_fault()?;
    if words.iter().all(|word| word.0 == 0) {
        // Distinct odd multipliers keep the state apart from zero even if the board's entropy is poor.
        for (word, salt) in words.iter_mut().zip([1, 3, 5, 7]) {
            word.0 = machine.board.entropy() ^ GOLDEN_RATIO.wrapping_mul(salt);
        }
    }
    let [first, second]: [u64; 2] = bytemuck::must_cast(*words);
    let mixed = first ^ second;
    *words =
        bytemuck::must_cast([first.rotate_left(24) ^ mixed ^ mixed << 16, mixed.rotate_left(37)]);
    // With more bits than the result can hold, it might round up to one.
    let kept = if crate::single::ENABLED { !(u64::MAX >> f32::MANTISSA_DIGITS) } else { u64::MAX };
    let from_one_to_two = 1.0_f64.to_bits() | (first.wrapping_add(second) & kept) >> 12;
    Ok(Value::double(f64::from_bits(from_one_to_two) - 1.0))
}

const GOLDEN_RATIO: u32 = 0x9e37_79b9;

/// A shortcut for a function of one number.
#[inline(always)]
fn on_number(
    machine: &Machine,
    arguments: Arguments,
    on_int: fn(i32) -> Option<Value>,
    on_double: fn(f64) -> f64,
) -> Answer {
    let x = arguments.get(machine, 0)?;
    Ok(x.as_int().and_then(on_int).or_else(|| Some(Value::number(on_double(x.as_number()?)))))
}

fn rounded(machine: &Machine, arguments: Arguments, round: fn(f64) -> f64) -> Answer {
    on_number(machine, arguments, |int| Some(Value::int(int)), round)
}

pub fn ceil(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    rounded(machine, arguments, math::ceil)
}

pub fn floor(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    rounded(machine, arguments, math::floor)
}

pub fn round(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    rounded(machine, arguments, math::round)
}

pub fn trunc(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    rounded(machine, arguments, math::trunc)
}

pub fn abs(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    on_number(machine, arguments, |int| int.checked_abs().map(Value::int), f64::abs)
}

pub fn sqrt(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    on_number(machine, arguments, |_| None, math::sqrt)
}

pub fn imul(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    let int = |x: Value| x.as_int().or_else(|| x.as_number().map(to_int32));
    let factors = int(arguments.get(machine, 0)?).zip(int(arguments.get(machine, 1)?));
    Ok(factors.map(|(x, y)| Value::int(x.wrapping_mul(y))))
}

/// Two numbers, the lesser first. Minus zero is less than zero, and a NaN takes both places.
fn ordered(machine: &Machine, arguments: Arguments) -> Result<Option<[Value; 2]>> {
    let (x, y) = (arguments.get(machine, 0)?, arguments.get(machine, 1)?);
    let in_order = match (arguments.len(), x.both_ints(y)) {
        (2, Some((x, y))) => x <= y,
        (2, None) => match x.as_number().zip(y.as_number()) {
            Some((x, y)) if x.is_nan() || y.is_nan() => {
                return Ok(Some([Value::double(f64::NAN); 2]));
            }
            Some((x, y)) => x.total_cmp(&y).is_le(),
            None => return Ok(None),
        },
        _ => return Ok(None),
    };
    Ok(Some(if in_order { [x, y] } else { [y, x] }))
}

pub fn min(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    Ok(ordered(machine, arguments)?.map(|[least, _]| least))
}

pub fn max(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    Ok(ordered(machine, arguments)?.map(|[_, greatest]| greatest))
}
