// Uint8Array to and from base64 and hexadecimal.

import { UINT8_ARRAY, substring } from "mote:natives";
import { SyntaxError, TypeError } from "../builtins/errors.js";
import { BASE64, encodeBase64 } from "../builtins/web/base64.js";
import { Uint8Array, byteCount, collectBytes, fillBytes } from "../builtins/web/bytes.js";
import { describe, requireClass, requireObject } from "../support/checks.js";
import { defineMembers } from "../support/define.js";
import { LOWER_HEX, readHex, writeHex } from "../support/text.js";
import { decodeBase64 } from "./base64.js";

function requireString(text) {
  if (typeof text !== "string") throw new TypeError(`${describe(text)} is not a string`);
  return text;
}

/** One of the choices, and the first by default. */
function readOption(options, name, ...choices) {
  const value = options === undefined ? undefined : requireObject(options)[name];
  if (value === undefined) return choices[0];
  for (let index = 0; index < choices.length; index++) if (value === choices[index]) return value;
  throw new TypeError(`Invalid ${name}: ${describe(value)}`);
}

function digitsFor(options) {
  const isStandard = readOption(options, "alphabet", "base64", "base64url") === "base64";
  return isStandard ? BASE64 : `${substring(BASE64, 0, 62)}-_`;
}

function base64Reader(text, options) {
  requireString(text);
  const digits = digitsFor(options);
  const lastChunk = readOption(
    options,
    "lastChunkHandling",
    "loose",
    "strict",
    "stop-before-partial",
  );
  return (emit, room = Infinity) => decodeBase64(text, digits, lastChunk, room, emit);
}

function hexReader(text) {
  const length = requireString(text).length;
  return (emit, room = Infinity) => {
    let read = 0;
    for (; length % 2 || (read < length && room-- > 0); read += 2) {
      const byte = readHex(text, read, 2);
      if (byte < 0 || length % 2) throw new SyntaxError("Invalid hexadecimal");
      emit(byte);
    }
    return read;
  };
}

defineMembers(Uint8Array, {
  fromBase64: (text, options = undefined) => collectBytes(base64Reader(text, options)),
  fromHex: (text) => collectBytes(hexReader(text)),
});

defineMembers(Uint8Array.prototype, {
  setFromBase64(text, options = undefined) {
    return fillBytes(requireClass(this, UINT8_ARRAY), base64Reader(text, options));
  },
  setFromHex(text) {
    return fillBytes(requireClass(this, UINT8_ARRAY), hexReader(text));
  },
  toBase64(options = undefined) {
    requireClass(this, UINT8_ARRAY);
    const digits = digitsFor(options);
    const padding = options?.omitPadding ? "" : "=";
    return encodeBase64(byteCount(this), (at) => this[at], digits, padding);
  },
  toHex() {
    let text = "";
    for (let at = 0, length = byteCount(this); at < length; at++)
      text += writeHex(this[at], 2, LOWER_HEX);
    return text;
  },
});
