// The operations between a set and anything like one.

import {
  HOLE,
  SET,
  call,
  entryCount,
  getEntry,
  next,
  nextKey,
  putEntry,
  removeEntry,
} from "mote:natives";
import { newCollection, newCursor } from "../builtins/collections/collection.js";
import { setPrototype } from "../builtins/collections/set.js";
import { RangeError, TypeError } from "../builtins/errors.js";
import { closeIteration, openIterator } from "../language/iteration.js";
import { requireClass, requireFunction, requireObject } from "../support/checks.js";
import { toInteger } from "../support/conversions.js";
import { defineMembers } from "../support/define.js";
import { drain } from "../support/iterate.js";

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

defineMembers(setPrototype, {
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
