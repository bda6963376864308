// Set, and the operations between a set and anything like one.

import {
  HOLE,
  SET,
  SET_ITERATOR,
  SYMBOL_ITERATOR,
  call,
  entryCount,
  getEntry,
  next,
  nextKey,
  putEntry,
  removeEntry,
} from "mote:natives";
import { closeIteration, openIterator } from "../../language/iteration.js";
import { requireClass, requireFunction, requireObject } from "../../support/checks.js";
import { toInteger } from "../../support/conversions.js";
import { defineMembers } from "../../support/define.js";
import { drain, iterate } from "../../support/iterate.js";
import { RangeError, TypeError } from "../errors.js";
import { constructCollection, defineCollection, newCollection, newCursor } from "./collection.js";

const setPrototype = {};

function Set(values = undefined) {
  "own this";
  const set = constructCollection(SET, new.target, setPrototype, "Set");
  if (values != null) {
    const add = requireFunction(set.add);
    iterate(values, (value) => call(add, set, value));
  }
  return set;
}

function contains(set, value) {
  return getEntry(set, value) !== HOLE;
}

/** GetSetRecord, once the receiver is known to be a set. */
function operandOf(set, other) {
  requireClass(set, SET);
  const number = +requireObject(other).size;
  if (number !== number) throw new TypeError("The size of a set must be a number");
  const size = toInteger(number);
  if (size < 0) throw new RangeError("The size of a set must not be negative");
  const has = requireFunction(other.has);
  const keys = requireFunction(other.keys);
  return { size, has: (value) => call(has, other, value), keys: () => openIterator(other, keys) };
}

/** Whether `test` holds for any member. It sees those that are added as it goes. */
function someMember(set, test) {
  const cursor = newCursor(set);
  for (let value; (value = nextKey(cursor)) !== HOLE;) if (test(value)) return true;
  return false;
}

function someKey(operand, test) {
  const keys = operand.keys();
  for (let value; (value = next(keys)) !== HOLE;) {
    if (!test(value)) continue;
    closeIteration(keys);
    return true;
  }
  return false;
}

function copyOf(set) {
  const copy = newCollection(SET, setPrototype);
  someMember(set, (value) => putEntry(copy, value));
  return copy;
}

defineCollection(Set, setPrototype, SET, SET_ITERATOR);

defineMembers(setPrototype, {
  add(value) {
    "shortcut setAdd";
    putEntry(requireClass(this, SET), value);
    return this;
  },
  has(value) {
    "shortcut setHas";
    return getEntry(requireClass(this, SET), value) !== HOLE;
  },
  keys: setPrototype.values,
  [SYMBOL_ITERATOR]: setPrototype.values,

  union(other) {
    const keys = operandOf(this, other).keys();
    const result = copyOf(this);
    drain(keys, (value) => putEntry(result, value));
    return result;
  },
  intersection(other) {
    const operand = operandOf(this, other);
    const result = newCollection(SET, setPrototype);
    if (entryCount(this) <= operand.size) {
      someMember(this, (value) => operand.has(value) && putEntry(result, value));
    } else {
      someKey(operand, (value) => contains(this, value) && putEntry(result, value));
    }
    return result;
  },
  difference(other) {
    const operand = operandOf(this, other);
    const result = copyOf(this);
    const remove = (value) => void removeEntry(result, value);
    if (entryCount(this) > operand.size) someKey(operand, remove);
    else someMember(result, (value) => operand.has(value) && remove(value));
    return result;
  },
  symmetricDifference(other) {
    const keys = operandOf(this, other).keys();
    const result = copyOf(this);
    drain(keys, (value) =>
      contains(this, value) ? removeEntry(result, value) : putEntry(result, value),
    );
    return result;
  },
  isSubsetOf(other) {
    const operand = operandOf(this, other);
    return entryCount(this) <= operand.size && !someMember(this, (value) => !operand.has(value));
  },
  isSupersetOf(other) {
    const operand = operandOf(this, other);
    return entryCount(this) >= operand.size && !someKey(operand, (value) => !contains(this, value));
  },
  isDisjointFrom(other) {
    const operand = operandOf(this, other);
    if (entryCount(this) <= operand.size) return !someMember(this, operand.has);
    return !someKey(operand, (value) => contains(this, value));
  },
});
