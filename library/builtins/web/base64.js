// Base64, `atob` and `btoa`.

import { fromCodePoint, unitAt } from "mote:natives";
import { defineGlobals } from "../../support/define.js";
import { indexOfText } from "../../support/text.js";
import { SyntaxError, namedError } from "../errors.js";

export const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
export const ASCII_SPACES = " \t\n\f\r";

export function encodeBase64(length, byteAt, digits, padding) {
  let text = "";
  for (let start = 0; start < length; start += 3) {
    let bits = 0;
    for (let at = start; at < start + 3; at++) bits = (bits << 8) | (at < length ? byteAt(at) : 0);
    for (let digit = 0; digit < 4; digit++) {
      text += start + digit > length ? padding : digits[(bits >> (18 - 6 * digit)) & 63];
    }
  }
  return text;
}

/** FromBase64. It calls `emit` with at most `room` bytes, and says how many units it read. */
export function decodeBase64(text, digits, lastChunk, room, emit) {
  const length = text.length;
  let read = 0,
    bits = 0,
    count = 0,
    padding = 0;
  const flush = () => {
    for (let byte = 1; byte < count; byte++) emit((bits >> (6 * count - 8 * byte)) & 0xff);
    room -= 3;
    bits = count = 0;
  };
  for (let at = 0; at < length; at++) {
    if (room <= 0) return read;
    const digit = indexOfText(digits, text[at], 0);
    if (digit >= 0 && !padding) {
      if (count > room) return read;
      bits = (bits << 6) | digit;
      if (++count < 4) continue;
      flush();
      read = at + 1;
    } else if (indexOfText(ASCII_SPACES, text[at], 0) < 0) {
      if (text[at] !== "=" || count < 2 || count + ++padding > 4) refuseBase64();
    }
  }
  if (count === 0) return length;
  if (count + padding < 4) {
    if (lastChunk === "stop-before-partial") return read;
    if (lastChunk === "strict" || padding || count === 1) refuseBase64();
  }
  if (lastChunk === "strict" && bits & (count === 2 ? 15 : 3)) refuseBase64();
  flush();
  return length;
}

function refuseBase64() {
  throw new SyntaxError("Invalid base64");
}

function refuseCharacter() {
  throw namedError("InvalidCharacterError", "Invalid character");
}

defineGlobals({
  atob(text) {
    text = `${text}`;
    let result = "";
    try {
      decodeBase64(text, BASE64, "loose", Infinity, (byte) => (result += fromCodePoint(byte)));
    } catch (error) {
      if (error instanceof SyntaxError) refuseCharacter();
      throw error;
    }
    return result;
  },
  btoa(text) {
    text = `${text}`;
    const byteAt = (at) => (unitAt(text, at) > 0xff ? refuseCharacter() : unitAt(text, at));
    return encodeBase64(text.length, byteAt, BASE64, "=");
  },
});
