// Math. The shortcuts answer for numbers, and leave the bodies to convert anything else.

import { FULL, calculate, newBytes, nextRandom } from "mote:natives";
import {
  defineConstants,
  defineGlobals,
  defineLength,
  defineMembers,
  defineTag,
} from "../support/define.js";
import { RANDOM, getState, setState } from "../support/state.js";

// The operations of `calculate`, in the order of its table in crates/js/src/natives/math.rs.
const ACOS = 0;
const ACOSH = 1;
const ASIN = 2;
const ASINH = 3;
const ATAN = 4;
const ATANH = 5;
const CBRT = 6;
const CEIL = 7;
const COS = 8;
const COSH = 9;
const EXP = 10;
const EXPM1 = 11;
const FLOOR = 12;
const FROUND = 13;
const LOG = 14;
const LOG10 = 15;
const LOG1P = 16;
const LOG2 = 17;
const ROUND = 18;
const SIN = 19;
const SINH = 20;
const SQRT = 21;
const TAN = 22;
const TANH = 23;
const TRUNC = 24;
const CLZ32 = 25;
const F16ROUND = 26;
const ATAN2 = 27;
const HYPOT = 28;
const IMUL = 29;

const RANDOM_STATE_BYTES = 16;

export function floor(number) {
  return calculate(FLOOR, number);
}

export function trunc(number) {
  return calculate(TRUNC, number);
}

/** The greatest of the values once each is multiplied by `sign`. Zero is above minus zero. */
function extreme(values, sign) {
  let best = -Infinity;
  for (let index = 0; index < values.length; index++) {
    const number = +values[index] * sign;
    if (number > best || number !== number || (number === best && 1 / number > 0)) best = number;
  }
  return best * sign;
}

const Math = {};

defineMembers(Math, {
  abs(x) {
    "shortcut abs";
    x = +x;
    return x > 0 ? x : 0 - x;
  },
  acos: (x) => calculate(ACOS, +x),
  acosh: (x) => calculate(ACOSH, +x),
  asin: (x) => calculate(ASIN, +x),
  asinh: (x) => calculate(ASINH, +x),
  atan: (x) => calculate(ATAN, +x),
  atanh: (x) => calculate(ATANH, +x),
  cbrt: (x) => calculate(CBRT, +x),
  ceil(x) {
    "shortcut ceil";
    return calculate(CEIL, +x);
  },
  cos: (x) => calculate(COS, +x),
  cosh: (x) => calculate(COSH, +x),
  exp: (x) => calculate(EXP, +x),
  expm1: (x) => calculate(EXPM1, +x),
  floor(x) {
    "shortcut floor";
    return calculate(FLOOR, +x);
  },
  fround: (x) => calculate(FROUND, +x),
  log: (x) => calculate(LOG, +x),
  log10: (x) => calculate(LOG10, +x),
  log1p: (x) => calculate(LOG1P, +x),
  log2: (x) => calculate(LOG2, +x),
  round(x) {
    "shortcut round";
    return calculate(ROUND, +x);
  },
  sin: (x) => calculate(SIN, +x),
  sinh: (x) => calculate(SINH, +x),
  sqrt(x) {
    "shortcut sqrt";
    return calculate(SQRT, +x);
  },
  tan: (x) => calculate(TAN, +x),
  tanh: (x) => calculate(TANH, +x),
  trunc(x) {
    "shortcut trunc";
    return calculate(TRUNC, +x);
  },
  clz32: (x) => calculate(CLZ32, +x),
  atan2: (y, x) => calculate(ATAN2, +y, +x),
  hypot(...values) {
    let length = 0;
    for (let index = 0; index < values.length; index++)
      length = calculate(HYPOT, length, +values[index]);
    return length;
  },
  imul(x, y) {
    "shortcut imul";
    return calculate(IMUL, +x, +y);
  },
  max(...values) {
    "shortcut max";
    return extreme(values, 1);
  },
  min(...values) {
    "shortcut min";
    return extreme(values, -1);
  },
  pow: (base, exponent) => (+base) ** +exponent,
  random: () => nextRandom(getState(RANDOM) ?? setState(RANDOM, newBytes(RANDOM_STATE_BYTES))),
  sign(x) {
    x = +x;
    return x > 0 ? 1 : x < 0 ? -1 : x;
  },
});
if (FULL) defineMembers(Math, { f16round: (x) => calculate(F16ROUND, +x) });
defineLength(Math.hypot, 2);
defineLength(Math.max, 2);
defineLength(Math.min, 2);

defineConstants(Math, {
  E: 2.718281828459045,
  LN10: 2.302585092994046,
  LN2: 0.6931471805599453,
  LOG10E: 0.4342944819032518,
  LOG2E: 1.4426950408889634,
  PI: 3.141592653589793,
  SQRT1_2: 0.7071067811865476,
  SQRT2: 1.4142135623730951,
});

defineTag(Math, "Math");
defineGlobals({ Math });
