// What the standard keeps only for the sake of old programs.

import {
  ACCESSOR,
  CONFIGURABLE,
  ENUMERABLE,
  REGEXP,
  SYMBOL_UNSCOPABLES,
  arrayPrototype,
  classOf,
  fromCodePoint,
  objectPrototype,
  putOwn,
  setSlot,
  slot,
  substring,
  toKey,
  unitAt,
} from "mote:natives";
import { datePrototype, getField, setFields, timeOf, widenYear } from "../builtins/date.js";
import { YEAR } from "../builtins/date/calendar.js";
import { TypeError } from "../builtins/errors.js";
import {
  FLAGS,
  PROGRAM,
  createRegExp,
  regExpPrototype,
  requireRegExp,
} from "../builtins/regexp.js";
import { isKept, percent } from "../builtins/uri.js";
import { requireFunction } from "../support/checks.js";
import { toObject } from "../support/conversions.js";
import { defineGlobals, defineMembers } from "../support/define.js";
import { NO_SETTER, NO_VALUE, newDescriptor } from "../support/descriptors.js";
import { definePropertyOrThrow, getOwnProperty, getPrototype } from "../support/objects.js";
import { UPPER_HEX, indexOfText, readHex, writeHex } from "../support/text.js";

function defineAccessor(value, key, accessor, absent) {
  const object = toObject(value);
  requireFunction(accessor);
  const flags = ACCESSOR | ENUMERABLE | CONFIGURABLE | absent;
  const descriptor =
    absent === NO_SETTER
      ? newDescriptor(flags, accessor)
      : newDescriptor(flags, undefined, accessor);
  definePropertyOrThrow(object, toKey(key), descriptor);
}

/** The descriptor of the property that a key finds, if that is an accessor. */
function findAccessor(value, key) {
  let object = toObject(value);
  for (key = toKey(key); object !== null; object = getPrototype(object)) {
    const descriptor = getOwnProperty(object, key);
    if (descriptor !== undefined) return descriptor.flags & ACCESSOR ? descriptor : undefined;
  }
  return undefined;
}

defineMembers(objectPrototype, {
  __defineGetter__(key, getter) {
    defineAccessor(this, key, getter, NO_SETTER);
  },
  __defineSetter__(key, setter) {
    defineAccessor(this, key, setter, NO_VALUE);
  },
  __lookupGetter__(key) {
    return findAccessor(this, key)?.value;
  },
  __lookupSetter__(key) {
    return findAccessor(this, key)?.set;
  },
});

defineGlobals({
  escape(text) {
    text = `${text}`;
    let result = "";
    for (let index = 0; index < text.length; index++) {
      const unit = unitAt(text, index);
      if (isKept(text, index, "@*_+-./")) result += text[index];
      else result += unit > 0xff ? `%u${writeHex(unit, 4, UPPER_HEX)}` : percent(unit);
    }
    return result;
  },
  unescape(text) {
    text = `${text}`;
    let result = "";
    let copied = 0;
    for (let at = 0; (at = indexOfText(text, "%", at) + 1) > 0 && at < text.length;) {
      const wide = text[at] === "u";
      const unit = wide ? readHex(text, at + 1, 4) : readHex(text, at, 2);
      if (unit < 0) continue;
      result += substring(text, copied, at - 1);
      result += fromCodePoint(unit);
      copied = at + (wide ? 5 : 2);
    }
    return result + substring(text, copied, text.length);
  },
});

defineMembers(datePrototype, {
  toGMTString: datePrototype.toUTCString,
  getYear() {
    return getField(this, YEAR) - 1900;
  },
  setYear(year) {
    return setFields(this, timeOf(this), YEAR, [widenYear(+year)]);
  },
});

defineMembers(regExpPrototype, {
  compile(pattern, flags) {
    requireRegExp(this);
    if (classOf(pattern) !== REGEXP) pattern = createRegExp(pattern, flags);
    else if (flags !== undefined) throw new TypeError("Flags cannot be given with a RegExp");
    for (let index = PROGRAM; index <= FLAGS; index++) setSlot(this, index, slot(pattern, index));
    this.lastIndex = 0;
    return this;
  },
});

// For `with`.
putOwn(arrayPrototype, SYMBOL_UNSCOPABLES, CONFIGURABLE, {
  __proto__: null,
  at: true,
  copyWithin: true,
  entries: true,
  fill: true,
  find: true,
  findIndex: true,
  findLast: true,
  findLastIndex: true,
  flat: true,
  flatMap: true,
  includes: true,
  keys: true,
  toReversed: true,
  toSorted: true,
  toSpliced: true,
  values: true,
});
