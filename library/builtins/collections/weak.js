// WeakMap and WeakSet.

import {
  HOLE,
  WEAK_MAP,
  WEAK_SET,
  append,
  call,
  getWeakEntry,
  isObject,
  putWeakEntry,
  removeWeakEntry,
} from "mote:natives";
import { describe, requireClass, requireFunction } from "../../support/checks.js";
import { defineInterface } from "../../support/define.js";
import { iterate, iterateEntries } from "../../support/iterate.js";
import { viewers } from "../console/views.js";
import { TypeError } from "../errors.js";
import { isRegistered } from "../symbol.js";
import { constructCollection } from "./collection.js";

const weakMapPrototype = {};
const weakSetPrototype = {};

/** CanBeHeldWeakly, or else an error. */
export function requireWeakKey(key) {
  if (isObject(key) || (typeof key === "symbol" && !isRegistered(key))) return key;
  throw new TypeError(`${describe(key)} cannot be held weakly`);
}

function WeakMap(entries = undefined) {
  "own this";
  const map = constructCollection(WEAK_MAP, new.target, weakMapPrototype, "WeakMap");
  if (entries != null) {
    const set = requireFunction(map.set);
    iterateEntries(entries, (key, value) => call(set, map, key, value));
  }
  return map;
}

function WeakSet(values = undefined) {
  "own this";
  const set = constructCollection(WEAK_SET, new.target, weakSetPrototype, "WeakSet");
  if (values != null) {
    const add = requireFunction(set.add);
    iterate(values, (value) => call(add, set, value));
  }
  return set;
}

export function getOrInsertWeakly(map, key, compute) {
  let value = getWeakEntry(map, requireWeakKey(key));
  if (value === HOLE) putWeakEntry(map, key, (value = compute(key)));
  return value;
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
  getOrInsert(key, value) {
    return getOrInsertWeakly(requireClass(this, WEAK_MAP), key, () => value);
  },
  getOrInsertComputed(key, compute) {
    return getOrInsertWeakly(requireClass(this, WEAK_MAP), key, requireFunction(compute));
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

viewers[WEAK_MAP] = viewers[WEAK_SET] = (_, view) => {
  view.entries = (pieces) => append(pieces, "<items unknown>");
};
