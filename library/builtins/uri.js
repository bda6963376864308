// Percent-encoding.

import { fromCodePoint, substring, unitAt } from "mote:natives";
import { defineGlobals } from "../support/define.js";
import {
  UPPER_HEX,
  indexOfText,
  isAlphanumeric,
  isSurrogate,
  pointAt,
  readHex,
  writeHex,
} from "../support/text.js";
import { continuationsOf } from "../support/utf8.js";
import { URIError } from "./errors.js";

const MARKS = "-_.!~*'()";
const RESERVED = ";/?:@&=+$,#";

function malformed() {
  return new URIError("URI malformed");
}

export function isKept(text, index, others) {
  return isAlphanumeric(unitAt(text, index)) || indexOfText(others, text[index], 0) >= 0;
}

export function percent(byte) {
  return `%${writeHex(byte, 2, UPPER_HEX)}`;
}

function encode(text, kept) {
  let result = "";
  let copied = 0;
  for (let index = 0, length = text.length; index < length; index++) {
    if (isKept(text, index, kept)) continue;
    result += substring(text, copied, index);
    const point = pointAt(text, index);
    if (isSurrogate(point)) throw malformed();
    if (point > 0xffff) index++;
    let rest = continuationsOf(point);
    result += percent(rest === 0 ? point : (0xff80 >> rest) | (point >> (6 * rest)));
    while (rest-- > 0) result += percent(0x80 | ((point >> (6 * rest)) & 0x3f));
    copied = index + 1;
  }
  return result + substring(text, copied, text.length);
}

function readByte(text, index) {
  const byte = readHex(text, index + 1, 2);
  if (byte < 0 || text[index] !== "%") throw malformed();
  return byte;
}

function decode(text, keptEncoded) {
  let result = "";
  let copied = 0;
  for (let at = 0; (at = indexOfText(text, "%", at)) >= 0;) {
    const start = at;
    let point = readByte(text, at);
    if (point >= 0x80) {
      if (point < 0xc0 || point >= 0xf8) throw malformed();
      const rest = point < 0xe0 ? 1 : point < 0xf0 ? 2 : 3;
      point &= 0x3f >> rest;
      for (let count = 0; count < rest; count++) {
        const byte = readByte(text, (at += 3));
        if (byte >> 6 !== 2) throw malformed();
        point = (point << 6) | (byte & 0x3f);
      }
      if (continuationsOf(point) !== rest || isSurrogate(point) || point > 0x10ffff) {
        throw malformed();
      }
    }
    at += 3;
    const char = fromCodePoint(point);
    if (indexOfText(keptEncoded, char, 0) >= 0) continue;
    result += substring(text, copied, start);
    result += char;
    copied = at;
  }
  return result + substring(text, copied, text.length);
}

defineGlobals({
  decodeURI(text) {
    return decode(`${text}`, RESERVED);
  },
  decodeURIComponent(text) {
    return decode(`${text}`, "");
  },
  encodeURI(text) {
    return encode(`${text}`, MARKS + RESERVED);
  },
  encodeURIComponent(text) {
    return encode(`${text}`, MARKS);
  },
});
