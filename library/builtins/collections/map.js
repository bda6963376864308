// Map.

import {
  HOLE,
  MAP,
  MAP_ITERATOR,
  SYMBOL_ITERATOR,
  append,
  call,
  getEntry,
  putEntry,
} from "mote:natives";
import { requireClass, requireFunction } from "../../support/checks.js";
import { defineMembers } from "../../support/define.js";
import { iterate, iterateEntries } from "../../support/iterate.js";
import { KEYS } from "../iterators.js";
import { constructCollection, defineCollection, newCollection, newIterator } from "./collection.js";

export const mapPrototype = {};

function Map(entries = undefined) {
  "own this";
  const map = constructCollection(MAP, new.target, mapPrototype, "Map");
  if (entries != null) {
    const set = requireFunction(map.set);
    iterateEntries(entries, (key, value) => call(set, map, key, value));
  }
  return map;
}

const mapIteratorPrototype = defineCollection(Map, mapPrototype, MAP, MAP_ITERATOR);

defineMembers(Map, {
  groupBy(items, keyOf) {
    "rare";
    requireFunction(keyOf);
    const groups = newCollection(MAP, mapPrototype);
    iterate(items, (item, index) => {
      const key = keyOf(item, index);
      const group = getEntry(groups, key);
      if (group === HOLE) putEntry(groups, key, [item]);
      else append(group, item);
    });
    return groups;
  },
});

defineMembers(mapPrototype, {
  get(key) {
    "shortcut mapGet";
    const value = getEntry(requireClass(this, MAP), key);
    return value === HOLE ? undefined : value;
  },
  set(key, value) {
    "shortcut mapSet";
    putEntry(requireClass(this, MAP), key, value);
    return this;
  },
  has(key) {
    "shortcut mapHas";
    return getEntry(requireClass(this, MAP), key) !== HOLE;
  },
  keys() {
    return newIterator(MAP_ITERATOR, mapIteratorPrototype, requireClass(this, MAP), KEYS);
  },
  [SYMBOL_ITERATOR]: mapPrototype.entries,
});
