// The specification's type conversions. ToNumber is `+value`, and ToString is `${value}`.

import {
  BIGINT,
  BOOLEAN,
  FULL,
  NUMBER,
  STRING,
  SYMBOL,
  SYMBOL_TO_PRIMITIVE,
  bigIntPrototype,
  bigIntToNumber,
  booleanPrototype,
  call,
  create,
  isObject,
  numberPrototype,
  stringPrototype,
  symbolPrototype,
} from "mote:natives";
import { rangeError, typeError } from "../builtins/errors.js";

export const MAX_SAFE_INTEGER = 2 ** 53 - 1;

export function toPrimitive(value, hint) {
  if (!isObject(value)) return value;
  const convert = value[SYMBOL_TO_PRIMITIVE];
  if (convert == null) return ordinaryToPrimitive(value, hint);
  return requirePrimitive(call(convert, value, hint));
}

export function ordinaryToPrimitive(object, hint) {
  const first = hint === "string" ? object.toString : object.valueOf;
  const result = typeof first === "function" ? call(first, object) : object;
  if (!isObject(result)) return result;
  const second = hint === "string" ? object.valueOf : object.toString;
  return requirePrimitive(typeof second === "function" ? call(second, object) : object);
}

function requirePrimitive(value) {
  if (isObject(value)) throw typeError("Cannot convert object to primitive value");
  return value;
}

export function toObject(value) {
  if (isObject(value)) return value;
  if (typeof value === "string") return create(STRING, stringPrototype, value);
  if (typeof value === "number") return create(NUMBER, numberPrototype, value);
  if (typeof value === "boolean") return create(BOOLEAN, booleanPrototype, value);
  if (typeof value === "symbol") return create(SYMBOL, symbolPrototype, value);
  if (FULL && typeof value === "bigint") return create(BIGINT, bigIntPrototype, value);
  throw typeError("Cannot convert undefined or null to object");
}

/** As `Number(value)`, which unlike ToNumber takes a BigInt. */
export function toAnyNumber(value) {
  if (!FULL) return +value;
  value = toPrimitive(value, "number");
  return typeof value === "bigint" ? bigIntToNumber(value) : +value;
}

/** ToIntegerOrInfinity. */
export function toInteger(value) {
  const number = +value;
  const small = number | 0;
  if (small === number || number !== number) return small;
  // The remainder of an infinity is NaN.
  return number - (number % 1 || 0);
}

export function clamp(number, least, most) {
  return number < least ? least : number > most ? most : number;
}

export function toLength(value) {
  return clamp(toInteger(value), 0, MAX_SAFE_INTEGER);
}

export function toIndex(value) {
  const index = toInteger(value);
  if (index < 0 || index > MAX_SAFE_INTEGER) throw rangeError("Invalid index: %", index);
  return index;
}

/** A position as `slice` takes it: from the end if it is negative, and never out of range. */
export function toPosition(value, length, whenUndefined) {
  if (value === undefined) return whenUndefined;
  const position = toInteger(value);
  return clamp(position < 0 ? length + position : position, 0, length);
}
