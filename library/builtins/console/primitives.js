// How primitives and property keys are shown.

import { FULL, append, substring, unitAt } from "mote:natives";
import {
  LOWER_HEX,
  UPPER_HEX,
  isAlphanumeric,
  isSurrogate,
  pointAt,
  writeHex,
} from "../../support/text.js";
import { symbolText } from "../symbol.js";
import { LINE_WIDTH, includes, join, spaces } from "./layout.js";

const LONGEST_STRING = 10000;
const SHORTEST_SPLIT = 16;
const NINE = 0x39;

export function counted(count, noun) {
  return `${count} ${noun}${count > 1 ? "s" : ""}`;
}

/** A primitive as `console.log` writes it at the top level. */
export function plainText(value) {
  if (typeof value === "symbol") return symbolText(value);
  if (FULL && typeof value === "bigint") return `${value}n`;
  return value === 0 && 1 / value < 0 ? "-0" : `${value}`;
}

function escape(text, mark) {
  let result = "";
  for (let index = 0; index < text.length; index++) {
    const point = pointAt(text, index);
    const piece = text[index];
    if (piece === mark || piece === "\\") result += "\\" + piece;
    else if (point >= 8 && point <= 13 && point !== 11) result += "\\" + "btnvfr"[point - 8];
    else if (point < 0x20 || (point >= 0x7f && point < 0xa0))
      result += "\\x" + writeHex(point, 2, UPPER_HEX);
    else if (isSurrogate(point)) result += "\\u" + writeHex(point, 4, LOWER_HEX);
    else result += point > 0xffff ? piece + text[++index] : piece;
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
  const end = FULL && excess > 0 ? LONGEST_STRING : value.length;
  const splits = end > SHORTEST_SPLIT && end > LINE_WIDTH - 4 - indent;
  const lines = [];
  let start = 0;
  for (let index = 1; splits && index < end; index++) {
    if (value[index - 1] === "\n") append(lines, quote(substring(value, start, (start = index))));
  }
  append(lines, quote(substring(value, start, end)));
  const text = join(lines, " +\n" + spaces(indent + 2));
  return FULL && excess > 0 ? `${text}... ${counted(excess, "more character")}` : text;
}

export function showKey(key, isEnumerable) {
  if (key === "__proto__") return "['__proto__']";
  if (typeof key === "symbol" || !isEnumerable) return `[${escape(plainText(key), "'")}]`;
  for (let index = 0; index < key.length; index++) {
    const unit = unitAt(key, index);
    const isPlain = isAlphanumeric(unit) && (index || unit > NINE);
    if (!isPlain && key[index] !== "_") return quote(key);
  }
  return key || "''";
}
