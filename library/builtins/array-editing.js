// The methods of Array.prototype that add, remove and copy runs of elements.

import {
  ARRAY,
  LONGEST_RUN,
  SYMBOL_IS_CONCAT_SPREADABLE,
  WRITABLE,
  arrayPrototype,
  classOf,
  copyRun,
  createProperty,
  isDense,
  isObject,
  putOwn,
} from "mote:natives";
import {
  MAX_SAFE_INTEGER,
  clamp,
  toInteger,
  toObject,
  toPosition,
} from "../support/conversions.js";
import { defineLength, defineMembers } from "../support/define.js";
import { MAX_ARRAY_LENGTH, isArray, lengthOf } from "../support/objects.js";
import { BACKWARD, FORWARD, moveElements } from "./array-algorithms.js";
import { Array, arrayOfLength, arraySpecies, constructArray } from "./array.js";
import { TypeError } from "./errors.js";

function requireSafeLength(length) {
  if (length > MAX_SAFE_INTEGER) throw new TypeError("Invalid array length");
  return length;
}

/** Between dense arrays, or within one. */
function copyDense(target, to, source, from, count) {
  while (count > LONGEST_RUN) {
    count -= LONGEST_RUN;
    if (to > from) {
      copyRun(target, to + count, source, from + count, LONGEST_RUN);
    } else {
      copyRun(target, to, source, from, LONGEST_RUN);
      to += LONGEST_RUN;
      from += LONGEST_RUN;
    }
  }
  copyRun(target, to, source, from, count);
}

/** Copies elements, but not holes, into what `species` made, and makes that end with them. */
function copyOut(species, target, to, source, from, count) {
  const end = to + count;
  if (species === Array && end <= MAX_ARRAY_LENGTH) {
    if (target.length < end) putOwn(target, "length", WRITABLE, end);
    if (isDense(source) && from + count <= source.length && classOf(target) === ARRAY) {
      return copyDense(target, to, source, from, count);
    }
  }
  for (; to < end; to++, from++) if (from in source) createProperty(target, to, source[from]);
}

function sliceOf(object, start, count) {
  const species = arraySpecies(object);
  const result = constructArray(species, count);
  copyOut(species, result, 0, object, start, count);
  if (species !== Array) result.length = count;
  return result;
}

/** Puts `items` in place of `count` elements, and gives the new length. */
function replaceRun(object, length, start, count, items) {
  const from = start + count;
  const to = start + items.length;
  const newLength = requireSafeLength(length + (to - from));
  if (to > from && isDense(object) && object.length === length) object.length = newLength;
  if (isDense(object) && object.length === (to > from ? newLength : length)) {
    copyDense(object, to, object, from, length - from);
  } else if (to !== from) {
    moveElements(object, to, from, length - from, to > from ? BACKWARD : FORWARD);
    while (length > newLength) delete object[--length];
  }
  for (let index = start; index < to; index++) object[index] = items[index - start];
  return (object.length = newLength);
}

/** How many elements the arguments of `splice` remove. */
function removalCount(values, available) {
  if (values.length < 2) return values.length && available;
  return clamp(toInteger(values[1]), 0, available);
}

function insertions(values) {
  const items = arrayOfLength(values.length > 2 ? values.length - 2 : 0);
  for (let index = 0; index < items.length; index++)
    createProperty(items, index, values[index + 2]);
  return items;
}

function spliceStart(values, length) {
  return values.length && toPosition(values[0], length, 0);
}

function isSpreadable(value) {
  if (!isObject(value)) return false;
  const wish = value[SYMBOL_IS_CONCAT_SPREADABLE];
  return wish === undefined ? isArray(value) : wish;
}

defineMembers(arrayPrototype, {
  push(...items) {
    "shortcut push";
    const object = toObject(this);
    const length = lengthOf(object);
    return replaceRun(object, length, length, 0, items);
  },
  pop() {
    "shortcut pop";
    const object = toObject(this);
    let length = lengthOf(object);
    let last;
    if (length > 0) {
      last = object[--length];
      delete object[length];
    }
    object.length = length;
    return last;
  },
  shift() {
    "shortcut shift";
    const object = toObject(this);
    const length = lengthOf(object);
    const first = length > 0 ? object[0] : undefined;
    replaceRun(object, length, 0, length && 1, []);
    return first;
  },
  unshift(...items) {
    const object = toObject(this);
    return replaceRun(object, lengthOf(object), 0, 0, items);
  },
  slice(start, end) {
    const object = toObject(this);
    const length = lengthOf(object);
    start = toPosition(start, length, 0);
    end = toPosition(end, length, length);
    return sliceOf(object, start, end > start ? end - start : 0);
  },
  splice(...values) {
    const object = toObject(this);
    const length = lengthOf(object);
    const start = spliceStart(values, length);
    const count = removalCount(values, length - start);
    const items = insertions(values);
    requireSafeLength(length - count + items.length);
    const removed = sliceOf(object, start, count);
    replaceRun(object, length, start, count, items);
    return removed;
  },
  toSpliced(...values) {
    const object = toObject(this);
    const length = lengthOf(object);
    const start = spliceStart(values, length);
    const count = removalCount(values, length - start);
    const items = insertions(values);
    const end = start + items.length;
    const result = arrayOfLength(requireSafeLength(length - count + items.length));
    for (let index = 0; index < result.length; index++) {
      const isNew = index >= start && index < end;
      const from = index < start ? index : index - items.length + count;
      createProperty(result, index, isNew ? items[index - start] : object[from]);
    }
    return result;
  },
  concat(...items) {
    const object = toObject(this);
    const species = arraySpecies(object);
    const result = constructArray(species, 0);
    let length = 0;
    for (let index = -1; index < items.length; index++) {
      const item = index < 0 ? object : items[index];
      const spreads = isSpreadable(item);
      const count = spreads ? lengthOf(item) : 1;
      requireSafeLength(length + count);
      if (spreads) copyOut(species, result, length, item, 0, count);
      else createProperty(result, length, item);
      length += count;
    }
    if (species !== Array || length > MAX_ARRAY_LENGTH) result.length = length;
    return result;
  },
});

defineLength(arrayPrototype.push, 1);
defineLength(arrayPrototype.unshift, 1);
defineLength(arrayPrototype.splice, 2);
defineLength(arrayPrototype.toSpliced, 2);
defineLength(arrayPrototype.concat, 1);
