// What every built-in iterator inherits, and the iterator of arrays and typed arrays.

import {
  ARRAY_ITERATOR,
  OBJECT,
  SYMBOL_ITERATOR,
  create,
  objectPrototype,
  setSlot,
  slot,
} from "mote:natives";
import { requireClass } from "../support/checks.js";
import { toObject } from "../support/conversions.js";
import { defineMembers, defineTag } from "../support/define.js";
import { isTypedArray, lengthOf, validLength } from "../support/objects.js";

/** What an iterator gives. */
export const KEYS = 0;
export const VALUES = 1;
export const ENTRIES = 2;

// An ARRAY_ITERATOR's slots. The first is undefined once it has ended.
const ITERATED = 0;
const NEXT_INDEX = 1;
const KIND = 2;

export const iteratorPrototype = create(OBJECT, objectPrototype);
export const arrayIteratorPrototype = create(OBJECT, iteratorPrototype);

export function iteratorResult(value, done) {
  return { value, done };
}

export function newArrayIterator(object, kind) {
  return create(ARRAY_ITERATOR, arrayIteratorPrototype, toObject(object), 0, kind);
}

export const arrayValues = {
  values() {
    return newArrayIterator(this, VALUES);
  },
}.values;

defineMembers(iteratorPrototype, {
  [SYMBOL_ITERATOR]() {
    return this;
  },
});

defineMembers(arrayIteratorPrototype, {
  next() {
    const object = slot(requireClass(this, ARRAY_ITERATOR), ITERATED);
    const index = slot(this, NEXT_INDEX);
    if (object === undefined || index >= iteratedLength(object)) {
      setSlot(this, ITERATED, undefined);
      return iteratorResult(undefined, true);
    }
    setSlot(this, NEXT_INDEX, index + 1);
    const kind = slot(this, KIND);
    if (kind === KEYS) return iteratorResult(index, false);
    return iteratorResult(kind === VALUES ? object[index] : [index, object[index]], false);
  },
});
defineTag(arrayIteratorPrototype, "Array Iterator");

function iteratedLength(object) {
  return isTypedArray(object) ? validLength(object) : lengthOf(object);
}
