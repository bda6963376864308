// WeakMap and WeakSet.

import {
  HOLE,
  WEAK_MAP,
  WEAK_SET,
  call,
  getWeakEntry,
  isObject,
  putWeakEntry,
  removeWeakEntry,
} from "mote:natives";
import { requireClass, requireFunction } from "../../support/checks.js";
import { defineInterface } from "../../support/define.js";
import { iterate, iterateEntries } from "../../support/iterate.js";
import { typeError } from "../errors.js";
import { isRegistered } from "../symbol.js";
import { constructCollection } from "./collection.js";

export const weakMapPrototype = {};
const weakSetPrototype = {};

/** CanBeHeldWeakly, or else an error. */
export function requireWeakKey(key) {
  if (isObject(key) || (typeof key === "symbol" && !isRegistered(key))) return key;
  throw typeError("% cannot be held weakly", key);
}

function WeakMap(entries = undefined) {
  "own this";
  "rare";
  const map = constructCollection(WEAK_MAP, new.target, weakMapPrototype, "WeakMap");
  if (entries != null) {
    const set = requireFunction(map.set);
    iterateEntries(entries, (key, value) => call(set, map, key, value));
  }
  return map;
}

function WeakSet(values = undefined) {
  "own this";
  "rare";
  const set = constructCollection(WEAK_SET, new.target, weakSetPrototype, "WeakSet");
  if (values != null) {
    const add = requireFunction(set.add);
    iterate(values, (value) => call(add, set, value));
  }
  return set;
}

defineInterface(WeakMap, weakMapPrototype, {
  delete(key) {
    return removeWeakEntry(requireClass(this, WEAK_MAP), key);
  },
  get(key) {
    const value = getWeakEntry(requireClass(this, WEAK_MAP), key);
    return value === HOLE ? undefined : value;
  },
  set(key, value) {
    putWeakEntry(requireClass(this, WEAK_MAP), requireWeakKey(key), value);
    return this;
  },
  has(key) {
    return getWeakEntry(requireClass(this, WEAK_MAP), key) !== HOLE;
  },
});

defineInterface(WeakSet, weakSetPrototype, {
  delete(value) {
    return removeWeakEntry(requireClass(this, WEAK_SET), value);
  },
  has(value) {
    return getWeakEntry(requireClass(this, WEAK_SET), value) !== HOLE;
  },
  add(value) {
    putWeakEntry(requireClass(this, WEAK_SET), requireWeakKey(value));
    return this;
  },
});
