// How primitives and property keys are shown.

import { append, substring, unitAt } from "mote:natives";
import { symbolText } from "../symbol.js";
import { LINE_WIDTH, includes, join, spaces } from "./layout.js";

const LONGEST_STRING = 10000;
const SHORTEST_SPLIT = 16;

export function hexadecimal(byte, digits) {
  return digits[byte >> 4] + digits[byte & 15];
}

export function counted(count, noun) {
  return `${count} ${noun}${count > 1 ? "s" : ""}`;
}

/** A primitive as `console.log` writes it at the top level. */
export function plainText(value) {
  if (typeof value === "symbol") return symbolText(value);
  return value === 0 && 1 / value < 0 ? "-0" : `${value}`;
}

function isLoneSurrogate(text, index) {
  const half = unitAt(text, index) >> 10;
  if (half >> 1 !== 0x1b) return false;
  const partner = half & 1 ? index - 1 : index + 1;
  return partner < 0 || partner === text.length || unitAt(text, partner) >> 10 !== (half ^ 1);
}

function escape(text, mark) {
  let result = "";
  for (let index = 0; index < text.length; index++) {
    const unit = unitAt(text, index);
    let piece = text[index];
    if (piece === mark || piece === "\\") {
      piece = "\\" + piece;
    } else if (unit >= 8 && unit <= 13 && unit !== 11) {
      piece = "\\" + "btnvfr"[unit - 8];
    } else if (unit < 0x20 || (unit >= 0x7f && unit < 0xa0)) {
      piece = "\\x" + hexadecimal(unit, "0123456789ABCDEF");
    } else if (isLoneSurrogate(text, index)) {
      const digits = "0123456789abcdef";
      piece = "\\u" + hexadecimal(unit >> 8, digits) + hexadecimal(unit & 255, digits);
    }
    result += piece;
  }
  return result;
}

/** Picks the kind of quotes that needs no escapes. */
function quote(text) {
  let mark = "'";
  if (includes(text, "'")) {
    if (!includes(text, '"')) mark = '"';
    else if (!includes(text, "`") && !includes(text, "${")) mark = "`";
  }
  return mark + escape(text, mark) + mark;
}

export function showPrimitive(value, indent) {
  if (typeof value !== "string") return plainText(value);
  const excess = value.length - LONGEST_STRING;
  const end = excess > 0 ? LONGEST_STRING : value.length;
  const splits = end > SHORTEST_SPLIT && end > LINE_WIDTH - 4 - indent;
  const lines = [];
  let start = 0;
  for (let index = 1; splits && index < end; index++) {
    if (value[index - 1] === "\n") append(lines, quote(substring(value, start, (start = index))));
  }
  append(lines, quote(substring(value, start, end)));
  const text = join(lines, " +\n" + spaces(indent + 2));
  return excess > 0 ? `${text}... ${counted(excess, "more character")}` : text;
}

export function showKey(key, isEnumerable) {
  if (key === "__proto__") return "['__proto__']";
  if (typeof key === "symbol" || !isEnumerable) return `[${escape(plainText(key), "'")}]`;
  for (let index = 0; index < key.length; index++) {
    const unit = unitAt(key, index);
    const isLetter = (unit | 32) >= 97 && (unit | 32) <= 122;
    if (!isLetter && unit !== 95 && !(index && unit >= 48 && unit <= 57)) return quote(key);
  }
  return key || "''";
}
