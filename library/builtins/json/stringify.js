// Values to JSON text, which is appended to one string so that depth costs no copying.

import {
  BIGINT,
  BOOLEAN,
  HOLE,
  NUMBER,
  RAW_JSON,
  SET,
  STRING,
  append,
  call,
  classOf,
  create,
  getEntry,
  isObject,
  putEntry,
  removeEntry,
  skipUnescaped,
  slot,
  substring,
} from "mote:natives";
import { clamp, toInteger } from "../../support/conversions.js";
import { enumerableKeys, isArray, lengthOf } from "../../support/objects.js";
import { LOWER_HEX, indexOfText, isSurrogate, pointAt, writeHex } from "../../support/text.js";
import { TypeError } from "../errors.js";
import { ESCAPED, ESCAPES } from "./parse.js";

export const CIRCULAR = "Converting circular structure to JSON";

function unwrap(value) {
  const kind = classOf(value);
  if (kind === NUMBER) return +value;
  if (kind === STRING) return `${value}`;
  return kind === BOOLEAN || kind === BIGINT ? slot(value, 0) : value;
}

function toAllowedKeys(list) {
  const keys = [];
  const seen = create(SET, null, undefined);
  const count = lengthOf(list);
  for (let index = 0; index < count; index++) {
    const item = list[index];
    const kind = classOf(item);
    if (
      typeof item === "string" ||
      typeof item === "number" ||
      kind === STRING ||
      kind === NUMBER
    ) {
      const key = `${item}`;
      if (getEntry(seen, key) === HOLE) append(keys, key);
      putEntry(seen, key);
    }
  }
  return keys;
}

function toGap(space) {
  space = unwrap(space);
  if (typeof space === "number") return substring("          ", 0, clamp(toInteger(space), 0, 10));
  return typeof space === "string" ? substring(space, 0, clamp(space.length, 0, 10)) : "";
}

/** QuoteJSONString, less the quotes. */
function escapeText(text) {
  let result = "";
  let copied = 0;
  for (let at = 0; (at = skipUnescaped(text, at)) < text.length; at++) {
    const point = pointAt(text, at);
    if (point > 0xffff) at++;
    else if (point < 0x20 || point === 0x22 || point === 0x5c || isSurrogate(point)) {
      const short = indexOfText(ESCAPED, text[at], 0);
      result += substring(text, copied, at);
      result += short < 0 ? `\\u${writeHex(point, 4, LOWER_HEX)}` : `\\${ESCAPES[short]}`;
      copied = at + 1;
    }
  }
  return copied === 0 ? text : result + substring(text, copied, text.length);
}

export function stringify(root, replacer, space) {
  const allowed = isArray(replacer) ? toAllowedKeys(replacer) : undefined;
  const gap = toGap(space);
  const afterKey = gap === "" ? '":' : '": ';
  const ancestors = create(SET, null, undefined);
  let out = "";

  /** The value to write for a property, or undefined if JSON has none for it. */
  function resolve(holder, key) {
    let value = holder[key];
    if (isObject(value) || typeof value === "bigint") {
      const toJSON = value.toJSON;
      if (typeof toJSON === "function") value = call(toJSON, value, `${key}`);
    }
    if (typeof replacer === "function") value = call(replacer, holder, `${key}`, value);
    if (typeof value === "function" || typeof value === "symbol") return undefined;
    return isObject(value) ? unwrap(value) : value;
  }

  /** `margin` is what starts a line at this depth. */
  function write(value, margin) {
    if (typeof value === "string") out = out + '"' + escapeText(value) + '"';
    else if (isObject(value)) writeMembers(value, margin);
    else if (typeof value === "bigint")
      throw new TypeError("Do not know how to serialize a BigInt");
    else out += typeof value === "number" && value - value !== 0 ? "null" : `${value}`;
  }

  function writeMembers(object, margin) {
    if (classOf(object) === RAW_JSON) {
      out += object.rawJSON;
      return;
    }
    if (getEntry(ancestors, object) !== HOLE) throw new TypeError(CIRCULAR);
    putEntry(ancestors, object);
    const keys = isArray(object) ? undefined : (allowed ?? enumerableKeys(object));
    const count = lengthOf(keys ?? object);
    const inner = margin + gap;
    let empty = true;
    out += keys === undefined ? "[" : "{";
    for (let index = 0; index < count; index++) {
      const member = resolve(object, keys === undefined ? index : keys[index]);
      if (member === undefined && keys !== undefined) continue;
      if (!empty) out += ",";
      empty = false;
      if (gap !== "") out += inner;
      if (keys !== undefined) out = out + '"' + escapeText(keys[index]) + afterKey;
      write(member ?? null, inner);
    }
    if (!empty) out += margin;
    out += keys === undefined ? "]" : "}";
    removeEntry(ancestors, object);
  }

  const value = resolve({ "": root }, "");
  if (value === undefined) return undefined;
  write(value, gap === "" ? "" : "\n");
  return out;
}
