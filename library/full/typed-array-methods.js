// `with`, and the methods that lean's typed arrays borrow from arrays. These allow for a buffer that shrinks.

import { SYMBOL_ITERATOR, typedArrayPrototype, viewLength } from "mote:natives";
import {
  BACKWARD,
  FORWARD,
  at,
  find,
  forEach,
  hasVerdict,
  includes,
  indexOf,
  join,
  lastIndexOf,
  reduce,
  reverse,
} from "../builtins/array-algorithms.js";
import { countLeft, countTo, requireValid } from "../builtins/buffers/typed-array-prototype.js";
import {
  allocateLike,
  assignElements,
  copyElements,
  toElement,
  typedLength,
} from "../builtins/buffers/typed-array.js";
import { RangeError } from "../builtins/errors.js";
import { ENTRIES, KEYS, newArrayIterator, typedValues } from "../builtins/iterators.js";
import { clamp, toInteger, toPosition } from "../support/conversions.js";
import { defineMembers } from "../support/define.js";

defineMembers(typedArrayPrototype, {
  entries() {
    return newArrayIterator(requireValid(this), ENTRIES);
  },
  keys() {
    return newArrayIterator(requireValid(this), KEYS);
  },
  values: typedValues,
  [SYMBOL_ITERATOR]: typedValues,

  at(index) {
    return at(this, typedLength(this), index);
  },
  forEach(callback, self = undefined) {
    return forEach(this, typedLength(this), callback, self, true);
  },
  some(callback, self = undefined) {
    return hasVerdict(this, typedLength(this), callback, self, true, true);
  },
  every(callback, self = undefined) {
    return !hasVerdict(this, typedLength(this), callback, self, false, true);
  },
  find(callback, self = undefined) {
    return find(this, typedLength(this), callback, self, FORWARD, false);
  },
  findIndex(callback, self = undefined) {
    return find(this, typedLength(this), callback, self, FORWARD, true);
  },
  findLast(callback, self = undefined) {
    return find(this, typedLength(this), callback, self, BACKWARD, false);
  },
  findLastIndex(callback, self = undefined) {
    return find(this, typedLength(this), callback, self, BACKWARD, true);
  },
  reduce(callback, ...rest) {
    return reduce(this, typedLength(this), callback, rest, FORWARD, true);
  },
  reduceRight(callback, ...rest) {
    return reduce(this, typedLength(this), callback, rest, BACKWARD, true);
  },
  includes(value, start = undefined) {
    return includes(this, typedLength(this), value, start);
  },
  indexOf(value, start = undefined) {
    return indexOf(this, typedLength(this), value, start);
  },
  lastIndexOf(value, ...rest) {
    return lastIndexOf(this, typedLength(this), value, rest);
  },
  join(separator) {
    return join(this, typedLength(this), separator, false);
  },
  copyWithin(target, start, end = undefined) {
    "shortcut typedCopyWithin";
    const length = typedLength(this);
    target = toPosition(target, length, 0);
    start = toPosition(start, length, 0);
    const count = clamp(countTo(start, end, length), 0, length - target);
    if (count) {
      const further = target > start ? target : start;
      copyElements(this, target, this, start, countLeft(this, further, count));
    }
    return this;
  },
  reverse() {
    return reverse(this, typedLength(this));
  },
  with(position, value) {
    const length = typedLength(this);
    position = toInteger(position);
    value = toElement(this, value);
    const index = position < 0 ? length + position : position;
    if (index < 0 || index >= viewLength(this)) throw new RangeError(`Invalid index: ${position}`);
    const result = allocateLike(this, length);
    const kept = countLeft(this, 0, length);
    copyElements(result, 0, this, 0, kept);
    assignElements(result, kept, this, kept, length - kept);
    result[index] = value;
    return result;
  },
});
