// Code points, searching and replacement patterns, for strings and regular expressions alike.

import { append, apply, findText, substring, unitAt } from "mote:natives";

/** How many units a native is given at once. */
export const PIECE = 256;

export function isSurrogate(point) {
  return point >> 11 === 0xd800 >> 11;
}

export function isTrail(unit) {
  return unit >> 10 === 0xdc00 >> 10;
}

/** A lone surrogate stands for itself. */
export function pointAt(text, index) {
  const unit = unitAt(text, index);
  if (unit >> 10 !== 0xd800 >> 10 || index + 1 === text.length) return unit;
  const trail = unitAt(text, index + 1);
  return isTrail(trail) ? 0x10000 + (((unit & 0x3ff) << 10) | (trail & 0x3ff)) : unit;
}

/** AdvanceStringIndex. */
export function advance(text, index, unicode) {
  return unicode && index < text.length && pointAt(text, index) > 0xffff ? index + 2 : index + 1;
}

/** The first of the positions `from` to `to`, in either direction, that holds `part`, or -1. */
export function findBetween(text, part, from, to) {
  const isLong = part.length > PIECE;
  const head = isLong ? substring(part, 0, PIECE) : part;
  for (;;) {
    const found = findText(text, head, from, to);
    if (found < -1) from = -2 - found;
    else if (found < 0 || !isLong || holdsAt(text, part, found)) return found;
    else if (found === to) return -1;
    else from = found < to ? found + 1 : found - 1;
  }
}

/** StringIndexOf. */
export function indexOfText(text, part, from) {
  const last = text.length - part.length;
  return from > last ? -1 : findBetween(text, part, from, last);
}

export function holdsAt(text, part, position) {
  const length = part.length;
  if (position < 0 || position + length > text.length) return false;
  for (let start = 0; start < length; start += PIECE) {
    const piece = substring(part, start, start + PIECE < length ? start + PIECE : length);
    if (findText(text, piece, position + start, position + start) < 0) return false;
  }
  return true;
}

export function isAlphanumeric(unit) {
  const letter = unit | 0x20;
  return (letter >= 0x61 && letter <= 0x7a) || (unit >= 0x30 && unit <= 0x39);
}

/** The value of `count` hexadecimal digits, or -1 if they are not there. */
export function readHex(text, start, count) {
  "rare";
  if (start + count > text.length) return -1;
  let value = 0;
  for (let index = start; index < start + count; index++) {
    const unit = unitAt(text, index);
    const letter = unit | 0x20;
    if (unit >= 0x30 && unit <= 0x39) value = value * 16 + unit - 0x30;
    else if (letter >= 0x61 && letter <= 0x66) value = value * 16 + letter - 0x57;
    else return -1;
  }
  return value;
}

export const LOWER_HEX = "0123456789abcdef";
export const UPPER_HEX = "0123456789ABCDEF";

export function writeHex(value, count, digits) {
  "rare";
  let text = "";
  while (count-- > 0) text += digits[(value >> (4 * count)) & 15];
  return text;
}

export function toSplitLimit(limit) {
  return limit === undefined ? 2 ** 32 - 1 : +limit >>> 0;
}

export function toReplacer(value) {
  return typeof value === "function" ? value : `${value}`;
}

/** Whether a replacer stands for itself, whatever was matched. */
export function isLiteral(replacer) {
  return typeof replacer === "string" && indexOfText(replacer, "$", 0) < 0;
}

/** What takes a match's place. `captures` starts with the match, and is used up. */
export function replacementFor(replacer, captures, position, text, groups) {
  if (typeof replacer === "string") return substitute(replacer, captures, position, text, groups);
  append(captures, position);
  append(captures, text);
  if (groups !== undefined) append(captures, groups);
  return `${apply(replacer, undefined, captures)}`;
}

function digitAt(text, index) {
  const digit = index < text.length ? unitAt(text, index) - 0x30 : -1;
  return digit < 10 ? digit : -1;
}

/** GetSubstitution. */
function substitute(template, captures, position, text, groups) {
  const length = template.length;
  let result = "";
  let copied = 0;
  for (let at = 0; (at = indexOfText(template, "$", at) + 1) > 0 && at < length;) {
    const sign = template[at];
    let end = at + 1;
    let value;
    if (sign === "$") value = sign;
    else if (sign === "&") value = captures[0];
    else if (sign === "`") value = substring(text, 0, position);
    else if (sign === "'") {
      const after = position + captures[0].length;
      value = after < text.length ? substring(text, after, text.length) : "";
    } else if (sign === "<") {
      if (groups === undefined || (end = indexOfText(template, ">", at) + 1) === 0) continue;
      value = groups[substring(template, at + 1, end - 1)];
    } else {
      let group = digitAt(template, at);
      const second = digitAt(template, end);
      if (group >= 0 && second >= 0 && group * 10 + second < captures.length) {
        group = group * 10 + second;
        end++;
      }
      if (group < 1 || group >= captures.length) continue;
      value = captures[group];
    }
    result += substring(template, copied, at - 1);
    if (value !== undefined) result += `${value}`;
    copied = at = end;
  }
  return result + substring(template, copied, length);
}
