// JSON text to values.

import {
  append,
  call,
  createProperty,
  fromCodePoint,
  isObject,
  skipBlanks,
  skipDigits,
  skipUnescaped,
  substring,
  unitAt,
} from "mote:natives";
import { PLAIN, newDescriptor } from "../../support/descriptors.js";
import {
  defineOwnProperty,
  deleteProperty,
  enumerableKeys,
  isArray,
  lengthOf,
} from "../../support/objects.js";
import { indexOfText, readHex } from "../../support/text.js";
import { SyntaxError } from "../errors.js";

const END = -1;
const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_ARRAY = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

/** The characters that have short escapes, and what follows the backslash in each. */
export const ESCAPED = '"\\\b\f\n\r\t/';
export const ESCAPES = '"\\bfnrt/';

export function parse(text) {
  const length = text.length;
  let at = 0;

  function unexpected() {
    if (at >= length) return new SyntaxError(`Unexpected end of JSON input at position ${at}`);
    return new SyntaxError(`Unexpected token '${text[at]}' in JSON at position ${at}`);
  }

  /** The unit that starts the next token. */
  function peek() {
    while (at < length) {
      const unit = unitAt(text, at);
      if (unit > SPACE) return unit;
      const end = skipBlanks(text, at);
      if (end === at) throw unexpected();
      at = end;
    }
    return END;
  }

  function expect(unit) {
    if (peek() !== unit) throw unexpected();
    at++;
  }

  function accept(char) {
    if (at === length || text[at] !== char) return false;
    at++;
    return true;
  }

  /** Whether another member follows, or else the closing bracket does. */
  function continues(closer) {
    const unit = peek();
    if (unit !== COMMA && unit !== closer) throw unexpected();
    at++;
    return unit === COMMA;
  }

  function readValue() {
    const unit = peek();
    if (unit === QUOTE) {
      at++;
      return readString();
    }
    if (unit === OPEN_OBJECT) {
      const object = {};
      at++;
      if (peek() === CLOSE_OBJECT) at++;
      else {
        do {
          expect(QUOTE);
          const key = readString();
          expect(COLON);
          createProperty(object, key, readValue());
        } while (continues(CLOSE_OBJECT));
      }
      return object;
    }
    if (unit === OPEN_ARRAY) {
      const array = [];
      at++;
      if (peek() === CLOSE_ARRAY) at++;
      else {
        do append(array, readValue());
        while (continues(CLOSE_ARRAY));
      }
      return array;
    }
    if (unit < OPEN_ARRAY) return readNumber();
    const value = text[at] === "t" ? true : text[at] === "f" ? false : null;
    const word = `${value}`;
    for (let index = 0; index < word.length; index++) if (!accept(word[index])) throw unexpected();
    return value;
  }

  function readDigits() {
    const start = at;
    for (let end; (end = skipDigits(text, at)) > at;) at = end;
    if (at === start) throw unexpected();
  }

  function readNumber() {
    const start = at;
    accept("-");
    if (!accept("0")) readDigits();
    if (accept(".")) readDigits();
    if (accept("e") || accept("E")) {
      if (!accept("+")) accept("-");
      readDigits();
    }
    return +substring(text, start, at);
  }

  function readString() {
    let result = "";
    for (let start = at; ;) {
      const end = (at = skipUnescaped(text, at));
      const unit = end < length ? unitAt(text, end) : END;
      if (unit < SPACE) throw unexpected();
      at++;
      if (unit === QUOTE) return result + substring(text, start, end);
      if (unit === BACKSLASH) {
        result += substring(text, start, end);
        result += readEscape();
        start = at;
      }
    }
  }

  function readEscape() {
    if (accept("u")) {
      for (let count = 0; count < 4; count++, at++)
        if (readHex(text, at, 1) < 0) throw unexpected();
      return fromCodePoint(readHex(text, at - 4, 4));
    }
    const index = at < length ? indexOfText(ESCAPES, text[at], 0) : -1;
    if (index < 0) throw unexpected();
    at++;
    return ESCAPED[index];
  }

  const value = readValue();
  if (peek() !== END) throw unexpected();
  return value;
}

/** InternalizeJSONProperty. */
export function revive(holder, name, reviver) {
  const value = holder[name];
  if (isObject(value)) {
    const keys = isArray(value) ? undefined : enumerableKeys(value);
    const count = lengthOf(keys ?? value);
    for (let index = 0; index < count; index++) {
      const key = keys === undefined ? index : keys[index];
      const member = revive(value, key, reviver);
      if (member === undefined) deleteProperty(value, key);
      else defineOwnProperty(value, key, newDescriptor(PLAIN, member));
    }
  }
  return call(reviver, holder, `${name}`, value);
}
