// BigInts to and from text. Both ways halve the digits until a number can hold them.

import {
  MAX_BIGINT_BITS,
  bigIntLog2,
  bigIntToNumber,
  isSpace,
  numberToBigInt,
  numberToRadix,
  readInteger,
  substring,
  unitAt,
} from "mote:natives";
import { RangeError } from "../builtins/errors.js";

/** A number holds this many digits exactly, in any radix. */
const SHORT_DIGITS = 10;

export function requireSize(bits) {
  if (bits > MAX_BIGINT_BITS) throw new RangeError("Maximum BigInt size exceeded");
}

function bitsPerDigit(radix) {
  return bigIntLog2(numberToBigInt(radix));
}

/** The shift that stands for `count` digits, or zero if the radix is no power of two. */
function shiftFor(radix, count) {
  return radix & (radix - 1) ? 0n : numberToBigInt((bitsPerDigit(radix) * count + 0.5) | 0);
}

function scaleFor(radix, count) {
  return numberToBigInt(radix) ** numberToBigInt(count);
}

/** With zeros in front, if it would be shorter than `width`. */
function writeDigits(value, radix, width) {
  const count = bigIntLog2(value) / bitsPerDigit(radix);
  if (count < SHORT_DIGITS) {
    let text = numberToRadix(bigIntToNumber(value), radix);
    while (text.length < width) text = "0" + text;
    return text;
  }
  const half = count >> 1;
  const shift = shiftFor(radix, half);
  const scale = shift ? 0n : scaleFor(radix, half);
  const high = shift ? value >> shift : value / scale;
  const low = value - (shift ? high << shift : high * scale);
  return writeDigits(high, radix, width - half) + writeDigits(low, radix, half);
}

export function bigIntText(value, radix) {
  if (value >= 0n) return writeDigits(value, radix, 0);
  // The last digit goes apart, because the lowest BigInt of all has no opposite.
  const base = numberToBigInt(radix);
  const high = -(value / base);
  return `-${high ? writeDigits(high, radix, 0) : ""}${writeDigits(-(value % base), radix, 0)}`;
}

function readDigits(text, start, end, radix, sign) {
  if (end - start <= SHORT_DIGITS) {
    return numberToBigInt(sign * readInteger(substring(text, start, end), radix));
  }
  const half = (end - start) >> 1;
  const shift = shiftFor(radix, half);
  const high = readDigits(text, start, end - half, radix, sign);
  const low = readDigits(text, end - half, end, radix, sign);
  return (shift ? high << shift : high * scaleFor(radix, half)) + low;
}

/**
 * StringToBigInt: undefined if the text is no integer. With `saturates`, what has too many digits
 * is an infinity, which compares with any BigInt as it should.
 */
export function parseBigInt(text, saturates) {
  let start = 0;
  let end = text.length;
  while (start < end && isSpace(unitAt(text, start))) start++;
  while (start < end && isSpace(unitAt(text, end - 1))) end--;
  if (start === end) return 0n;

  const first = text[start];
  const mark = first === "0" && start + 1 < end ? unitAt(text, start + 1) | 0x20 : 0;
  const radix = mark === 0x78 ? 16 : mark === 0x6f ? 8 : mark === 0x62 ? 2 : 10;
  const sign = first === "-" ? -1 : 1;
  start += radix !== 10 ? 2 : first === "-" || first === "+" ? 1 : 0;
  if (start === end) return undefined;
  for (let index = start; index < end; index++) {
    const unit = unitAt(text, index);
    const digit = unit <= 0x39 ? unit - 0x30 : unit >= 0x41 ? (unit | 0x20) - 0x57 : -1;
    if (digit < 0 || digit >= radix) return undefined;
  }
  while (start < end - 1 && text[start] === "0") start++;
  const bits = (end - start - 1) * bitsPerDigit(radix);
  if (saturates && bits > MAX_BIGINT_BITS) return sign * Infinity;
  requireSize(bits);
  return readDigits(text, start, end, radix, sign);
}
