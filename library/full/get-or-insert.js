// `getOrInsert` and `getOrInsertComputed`, of Map and WeakMap.

import { HOLE, MAP, WEAK_MAP, getEntry, getWeakEntry, putEntry, putWeakEntry } from "mote:natives";
import { mapPrototype } from "../builtins/collections/map.js";
import { requireWeakKey, weakMapPrototype } from "../builtins/collections/weak.js";
import { requireClass, requireFunction } from "../support/checks.js";
import { defineMembers } from "../support/define.js";

function getOrInsert(map, key, compute) {
  let value = getEntry(map, key);
  if (value === HOLE) putEntry(map, key, (value = compute(key === 0 ? 0 : key)));
  return value;
}

export function getOrInsertWeakly(map, key, compute) {
  let value = getWeakEntry(map, requireWeakKey(key));
  if (value === HOLE) putWeakEntry(map, key, (value = compute(key)));
  return value;
}

defineMembers(mapPrototype, {
  getOrInsert(key, value) {
    return getOrInsert(requireClass(this, MAP), key, () => value);
  },
  getOrInsertComputed(key, compute) {
    return getOrInsert(requireClass(this, MAP), key, requireFunction(compute));
  },
});

defineMembers(weakMapPrototype, {
  getOrInsert(key, value) {
    return getOrInsertWeakly(requireClass(this, WEAK_MAP), key, () => value);
  },
  getOrInsertComputed(key, compute) {
    return getOrInsertWeakly(requireClass(this, WEAK_MAP), key, requireFunction(compute));
  },
});
