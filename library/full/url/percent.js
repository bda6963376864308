// Percent-encoding, and the small operations on text that URLs need.

import { append, fromCodePoint, substring, unitAt } from "mote:natives";
import { UPPER_HEX, indexOfText, readHex, writeHex } from "../../support/text.js";
import { encodeUtf8, utf8Decoder } from "../../support/utf8.js";

// What is encoded in each part, besides controls and everything past ASCII.
export const IN_FRAGMENT = ' "<>`';
export const IN_QUERY = ' "#<>';
export const IN_PATH = ' "#<>?`{}';
export const IN_USER = ' "#<>?`{}/:;=@[\\]^|';
export const IN_FORM = "\"#<>?`{}/:;=@[\\]^|$%&+,!'()~";

export function from(text, start) {
  return start < text.length ? substring(text, start, text.length) : "";
}

/** Where the first `character` is, or the length. */
export function find(text, character, start = 0) {
  const at = indexOfText(text, character, start);
  return at < 0 ? text.length : at;
}

export function before(text, character) {
  return substring(text, 0, find(text, character));
}

export function after(text, character) {
  return from(text, find(text, character) + 1);
}

export function has(text, part) {
  return indexOfText(text, part, 0) >= 0;
}

export function split(text, separator) {
  const pieces = [];
  for (let start = 0, end; start <= text.length; start = end + 1) {
    append(pieces, substring(text, start, (end = find(text, separator, start))));
  }
  return pieces;
}

/** Replaces each of the `characters`. */
export function replace(text, characters, replacement) {
  let result = "";
  for (let at = 0; at < text.length; at++)
    result += has(characters, text[at]) ? replacement : text[at];
  return result;
}

export function percentEncode(text, encoded) {
  let result = "";
  encodeUtf8(text, (byte) => {
    const character = fromCodePoint(byte);
    const isKept = byte >= 0x20 && byte < 0x7f && !has(encoded, character);
    result += isKept ? character : `%${writeHex(byte, 2, UPPER_HEX)}`;
  });
  return result;
}

export function percentDecode(text) {
  text = percentEncode(text, "");
  const bytes = [];
  for (let at = 0; at < text.length; at++) {
    const byte = text[at] === "%" ? readHex(text, at + 1, 2) : -1;
    append(bytes, byte < 0 ? unitAt(text, at) : byte);
    if (byte >= 0) at += 2;
  }
  return utf8Decoder()(bytes, bytes.length, true);
}

/** As a USVString, in which a lone surrogate is U+FFFD. */
export function toScalars(value) {
  return percentDecode(percentEncode(`${value}`, "%"));
}
