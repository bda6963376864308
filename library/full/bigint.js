// BigInt, and the parts of its operators that need a loop.

import {
  BIGINT,
  advanceBigInt,
  bigIntLog2,
  bigIntPrototype,
  bigIntToNumber,
  numberToBigInt,
  retry,
  slot,
  wrapBigInt,
} from "mote:natives";
import { RangeError, SyntaxError, TypeError } from "../builtins/errors.js";
import { toRadix } from "../builtins/number.js";
import { describe, requireClass } from "../support/checks.js";
import { toIndex, toPrimitive } from "../support/conversions.js";
import { defineGlobals, defineMembers, defineTag, linkConstructor } from "../support/define.js";
import { bigIntText, parseBigInt, requireSize } from "./bigint-text.js";
import { defineBoxViewer } from "./console-views.js";

function refuse(Error, value) {
  throw new Error(`Cannot convert ${describe(value)} to a BigInt`);
}

export function toBigInt(value) {
  value = toPrimitive(value, "number");
  if (typeof value === "bigint") return value;
  if (typeof value === "boolean") return value ? 1n : 0n;
  if (typeof value !== "string") refuse(TypeError, value);
  return parseBigInt(value, false) ?? refuse(SyntaxError, value);
}

/** As `convertOperand`, for a long BigInt, a string to compare with one, or a value to store as one. */
export function convertForBigInt(ticket, operand, hint, first, second, third) {
  if (hint === "bigint") operand = toBigInt(operand);
  else if (typeof operand === "bigint") operand = bigIntText(operand, 10);
  else operand = parseBigInt(operand, true) ?? NaN;
  return retry(ticket, operand, first, second, third);
}

export function finishBigInt(work) {
  for (;;) {
    const result = advanceBigInt(work);
    if (result !== undefined) return result;
  }
}

export function bigIntPower(base, exponent) {
  if (exponent < 0n) throw new RangeError("Exponent must be non-negative");
  if (!exponent) return 1n;
  if (base >= -1n && base <= 1n) return exponent & 1n ? base : base * base;
  let count = bigIntToNumber(exponent);
  requireSize(bigIntLog2(base) * count);
  let result = 1n;
  for (; count > 1; count >>= 1) {
    if (count & 1) result *= base;
    base *= base;
  }
  return result * base;
}

function BigInt(value) {
  "own this";
  if (new.target !== undefined) throw new TypeError("BigInt is not a constructor");
  value = toPrimitive(value, "number");
  if (typeof value !== "number") return toBigInt(value);
  return value % 1 === 0 ? numberToBigInt(value) : refuse(RangeError, value);
}

function wrap(bits, value, isSigned) {
  bits = toIndex(bits);
  return wrapBigInt(toBigInt(value), bits, isSigned);
}

function thisBigInt(value) {
  return typeof value === "bigint" ? value : slot(requireClass(value, BIGINT), 0);
}

linkConstructor(BigInt, bigIntPrototype);
defineTag(bigIntPrototype, "BigInt");
defineGlobals({ BigInt });
defineBoxViewer(BIGINT, "BigInt");

defineMembers(BigInt, {
  asUintN: (bits, value) => wrap(bits, value, false),
  asIntN: (bits, value) => wrap(bits, value, true),
});

defineMembers(bigIntPrototype, {
  toLocaleString() {
    return `${thisBigInt(this)}`;
  },
  toString(radix = undefined) {
    const value = thisBigInt(this);
    return radix === undefined ? `${value}` : bigIntText(value, toRadix(radix));
  },
  valueOf() {
    return thisBigInt(this);
  },
});
