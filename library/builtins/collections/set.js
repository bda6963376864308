// Set.

import { HOLE, SET, SET_ITERATOR, SYMBOL_ITERATOR, call, getEntry, putEntry } from "mote:natives";
import { requireClass, requireFunction } from "../../support/checks.js";
import { defineMembers } from "../../support/define.js";
import { iterate } from "../../support/iterate.js";
import { constructCollection, defineCollection } from "./collection.js";

export const setPrototype = {};

function Set(values = undefined) {
  "own this";
  const set = constructCollection(SET, new.target, setPrototype, "Set");
  if (values != null) {
    const add = requireFunction(set.add);
    iterate(values, (value) => call(add, set, value));
  }
  return set;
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
});
