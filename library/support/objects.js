// The specification's internal methods, for any object. A key is any primitive.
// Those that may be refused say whether they succeeded. exotic.js tells how to make an EXOTIC object.

import {
  ACCESSOR,
  ARRAY,
  BIGUINT64_ARRAY,
  CONFIGURABLE,
  ENUMERABLE,
  EXOTIC,
  FULL,
  HOLE,
  INT8_ARRAY,
  SPARSE_ARRAY,
  SYMBOL_SPECIES,
  WRITABLE,
  append,
  call,
  classOf,
  isExtensible,
  isObject,
  keyAt,
  keyLimit,
  listPlainly,
  objectPrototype,
  ownAttributes,
  ownSetter,
  ownValue,
  preventExtensions,
  prototypeOf,
  putOwn,
  removeOwn,
  setPrototype,
  slot,
  viewLength,
} from "mote:natives";
import { rangeError, typeError } from "../builtins/errors.js";
import { refuseProperty, requireConstructor, requireObject } from "./checks.js";
import { toLength } from "./conversions.js";
import { NO_VALUE, ONLY_VALUE, PLAIN, mergeDescriptors, newDescriptor } from "./descriptors.js";
import { mergeSort } from "./sort.js";

export const MAX_ARRAY_LENGTH = 2 ** 32 - 1;
/** `keyAt` gives the indices from here on as strings. */
const LEAST_WIDE_INDEX = 2 ** 30;
/** Far above what fits a call on any board, and refused before it is allocated. */
const MAX_LIST_LENGTH = 2 ** 24;

/** Its slots 1 and 2 are its target and its handler, or null once it is revoked. */
export function isProxy(value) {
  return classOf(value) === EXOTIC && slot(value, 0).isProxy;
}

export function proxyTarget(proxy) {
  "rare";
  const target = slot(proxy, 1);
  if (target === null) throw typeError("The proxy has been revoked");
  return target;
}

/** IsArray, which looks through proxies. */
export function isArray(value) {
  const kind = classOf(value);
  if (FULL && kind === EXOTIC) return isProxy(value) && isArray(proxyTarget(value));
  return kind === ARRAY || kind === SPARSE_ARRAY;
}

export function isTypedArray(value) {
  const kind = classOf(value);
  return kind >= INT8_ARRAY && kind <= BIGUINT64_ARRAY;
}

/** ValidateTypedArray and TypedArrayLength, for what is known to be a typed array or a DataView. */
export function validLength(view) {
  const length = viewLength(view);
  if (FULL && length < 0) throw typeError("The view's buffer is detached or too short");
  return length;
}

/** A resizable buffer starts with the most that it may hold. */
export function isResizable(buffer) {
  return typeof slot(buffer, 0) === "number" && slot(buffer, 0) >= 0;
}

/** The key as a program would see it. */
export function canonicalKey(key) {
  return typeof key === "symbol" ? key : `${key}`;
}

/** The array index that a key stands for, or -1. */
export function toArrayIndex(key) {
  if (typeof key === "symbol") return -1;
  const index = key >>> 0;
  return index !== MAX_ARRAY_LENGTH && (index === key || `${index}` === key) ? index : -1;
}

/** A typed array answers for every numeric key, whether or not it has such an element. */
function isTypedElement(object, key) {
  "rare";
  if (!isTypedArray(object) || typeof key === "symbol") return false;
  return key === "-0" || `${+key}` === `${key}`;
}

export function getPrototype(object) {
  return classOf(object) === EXOTIC ? slot(object, 0).getPrototypeOf(object) : prototypeOf(object);
}

export function trySetPrototype(object, prototype) {
  "rare";
  if (classOf(object) === EXOTIC) return slot(object, 0).setPrototypeOf(object, prototype);
  if (prototype === prototypeOf(object)) return true;
  if (!isExtensible(object) || object === objectPrototype) return false;
  if (wouldBeCyclic(object, prototype)) return false;
  setPrototype(object, prototype);
  return true;
}

export function wouldBeCyclic(object, prototype) {
  "rare";
  while (prototype !== object && prototype !== null && !(FULL && isProxy(prototype))) {
    prototype = getPrototype(prototype);
  }
  return prototype === object;
}

export function inheritsFrom(object, ancestor) {
  do object = getPrototype(object);
  while (object !== ancestor && object !== null);
  return object !== null;
}

export function canExtend(object) {
  "rare";
  return classOf(object) === EXOTIC ? slot(object, 0).isExtensible(object) : isExtensible(object);
}

export function tryPreventExtensions(object) {
  "rare";
  if (classOf(object) === EXOTIC) return slot(object, 0).preventExtensions(object);
  if (FULL && isTypedArray(object) && isResizable(slot(object, 0))) return false;
  if (isExtensible(object)) preventExtensions(object);
  return true;
}

/** A descriptor, or undefined. */
export function getOwnProperty(object, key) {
  "rare";
  if (classOf(object) === EXOTIC) {
    return slot(object, 0).getOwnPropertyDescriptor(object, canonicalKey(key));
  }
  const attributes = ownAttributes(object, key);
  if (attributes < 0) return undefined;
  const set = attributes & ACCESSOR ? ownSetter(object, key) : undefined;
  return newDescriptor(attributes, ownValue(object, key), set);
}

/** As `getOwnProperty`, for the attributes alone: -1 if there is no such property. */
export function getAttributes(object, key) {
  if (classOf(object) !== EXOTIC) return ownAttributes(object, key);
  const descriptor = getOwnProperty(object, key);
  return descriptor === undefined ? -1 : descriptor.flags;
}

export function isOwnEnumerable(object, key) {
  const attributes = getAttributes(object, key);
  return attributes >= 0 && (attributes & ENUMERABLE) !== 0;
}

export function defineOwnProperty(object, key, descriptor) {
  "rare";
  if (classOf(object) === EXOTIC) {
    return slot(object, 0).defineProperty(object, canonicalKey(key), descriptor);
  }
  if (isArray(object)) {
    if (key === "length") return defineArrayLength(object, descriptor);
    const isFixed = !(ownAttributes(object, "length") & WRITABLE);
    if (isFixed && toArrayIndex(key) >= object.length) return false;
  }
  const current = getOwnProperty(object, key);
  const merged = mergeDescriptors(current, descriptor);
  if (merged === undefined) return false;
  if (isTypedElement(object, key)) {
    if (current === undefined || merged.flags !== PLAIN) return false;
    object[key] = merged.value;
  } else if (
    current === undefined ? isExtensible(object) : current.flags & (WRITABLE | CONFIGURABLE)
  ) {
    putOwn(object, key, merged.flags, merged.value, merged.set);
  } else {
    return current !== undefined;
  }
  return true;
}

export function definePropertyOrThrow(object, key, descriptor) {
  "rare";
  if (defineOwnProperty(object, key, descriptor)) return;
  refuseProperty(getAttributes(object, key) < 0 ? "add" : "redefine", key);
}

/** ArraySetLength. */
function defineArrayLength(array, descriptor) {
  "rare";
  let length;
  if (!(descriptor.flags & (NO_VALUE | ACCESSOR))) {
    length = descriptor.value >>> 0;
    if (length !== +descriptor.value) refuseArrayLength();
  }
  const wanted = newDescriptor(descriptor.flags, length);
  const merged = mergeDescriptors(getOwnProperty(array, "length"), wanted);
  if (merged === undefined) return false;
  length = merged.value;
  const reached = classOf(array) === ARRAY ? length : removeElementsFrom(array, length);
  putOwn(array, "length", merged.flags, reached);
  return reached === length;
}

export function refuseArrayLength() {
  "rare";
  throw rangeError("Invalid array length");
}

/** Works down from the end, and gives the length that it got to. */
function removeElementsFrom(array, length) {
  "rare";
  const excess = array.length - length;
  const keys = excess > keyLimit(array) ? ownKeys(array) : undefined;
  for (let position = keys ? keys.length : excess; position-- > 0;) {
    const index = keys ? toArrayIndex(keys[position]) : length + position;
    if (index >= length && !deleteProperty(array, index)) return index + 1;
  }
  return length;
}

export function deleteProperty(object, key) {
  "rare";
  if (classOf(object) === EXOTIC) return slot(object, 0).deleteProperty(object, canonicalKey(key));
  const attributes = ownAttributes(object, key);
  if (attributes < 0) return true;
  if (!(attributes & CONFIGURABLE) || isTypedElement(object, key)) return false;
  removeOwn(object, key);
  return true;
}

export function getWithReceiver(object, key, receiver) {
  "rare";
  if (classOf(object) === EXOTIC) return slot(object, 0).get(object, canonicalKey(key), receiver);
  return ordinaryGet(object, key, receiver);
}

export function ordinaryGet(object, key, receiver) {
  "rare";
  const own = getOwnProperty(object, key);
  if (own === undefined) {
    const parent = isTypedElement(object, key) ? null : getPrototype(object);
    return parent === null ? undefined : getWithReceiver(parent, key, receiver);
  }
  return own.flags & ACCESSOR ? own.value && call(own.value, receiver) : own.value;
}

export function setWithReceiver(object, key, value, receiver) {
  "rare";
  if (classOf(object) === EXOTIC) {
    return slot(object, 0).set(object, canonicalKey(key), value, receiver);
  }
  if (isTypedElement(object, key)) {
    if (object === receiver) object[key] = value;
    if (object === receiver || ownAttributes(object, key) < 0) return true;
  }
  return ordinarySet(object, key, value, receiver);
}

export function ordinarySet(object, key, value, receiver) {
  "rare";
  const own = getOwnProperty(object, key);
  if (own === undefined) {
    const parent = getPrototype(object);
    if (parent !== null) return setWithReceiver(parent, key, value, receiver);
  } else if (own.flags & ACCESSOR) {
    if (own.set !== undefined) call(own.set, receiver, value);
    return own.set !== undefined;
  } else if (!(own.flags & WRITABLE)) {
    return false;
  }
  if (!isObject(receiver)) return false;
  const existing = getAttributes(receiver, key);
  if (existing >= 0 && !(existing & WRITABLE)) return false;
  return defineOwnProperty(receiver, key, newDescriptor(existing < 0 ? PLAIN : ONLY_VALUE, value));
}

/** A new array of strings and symbols: the indices in order, the other strings, then the symbols. */
export function ownKeys(object) {
  if (classOf(object) === EXOTIC) return slot(object, 0).ownKeys(object);
  if (FULL) {
    const names = listPlainly(object, false);
    if (names) return names;
  }
  const keys = ownNames(object, 0);
  for (let position = 0, limit = keyLimit(object); position < limit; position++) {
    const key = keyAt(object, position);
    if (key !== HOLE && typeof key === "symbol") append(keys, key);
  }
  return keys;
}

/** What `Object.keys` gives. */
export function enumerableKeys(object) {
  if (classOf(object) !== EXOTIC)
    return FULL
      ? (listPlainly(object, false) ?? ownNames(object, ENUMERABLE))
      : ownNames(object, ENUMERABLE);
  const keys = ownKeys(object);
  const names = [];
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    if (typeof key === "string" && isOwnEnumerable(object, key)) append(names, key);
  }
  return names;
}

/** The string keys, in order, of the properties that have the `required` attribute, if any. */
function ownNames(object, required) {
  const names = [];
  let indices;
  let isSorted = true;
  for (let position = 0, limit = keyLimit(object); position < limit; position++) {
    const key = keyAt(object, position);
    if (key === HOLE || typeof key === "symbol") continue;
    if (required && !(ownAttributes(object, key) & required)) continue;
    if (typeof key === "string" && (key.length !== 10 || toArrayIndex(key) < LEAST_WIDE_INDEX)) {
      append(names, key);
      continue;
    }
    if (indices === undefined) indices = [];
    else if (indices[indices.length - 1] > key) isSorted = false;
    append(indices, +key);
  }
  if (indices === undefined) return names;
  if (!isSorted) indices = mergeSort(indices, (left, right) => left - right);
  for (let index = 0; index < indices.length; index++) indices[index] = `${indices[index]}`;
  for (let index = 0; index < names.length; index++) append(indices, names[index]);
  return indices;
}

export function prototypeFromConstructor(constructor, fallback) {
  const prototype = constructor.prototype;
  if (isObject(prototype)) return prototype;
  // The fallback is that of the function's realm, which a revoked proxy no longer has.
  if (FULL) while (isProxy(constructor)) constructor = proxyTarget(constructor);
  return fallback;
}

export function speciesConstructor(object, fallback) {
  const constructor = object.constructor;
  if (constructor === undefined) return fallback;
  return requireConstructor(requireObject(constructor)[SYMBOL_SPECIES] ?? fallback);
}

/** Gives a constructor the usual `get [Symbol.species]`. */
export function defineSpecies(constructor) {
  const members = {
    get [SYMBOL_SPECIES]() {
      return this;
    },
  };
  putOwn(constructor, SYMBOL_SPECIES, ACCESSOR | CONFIGURABLE, ownValue(members, SYMBOL_SPECIES));
}

/** LengthOfArrayLike. */
export function lengthOf(object) {
  const length = object.length;
  return classOf(object) === ARRAY ? length : toLength(length);
}

/** CreateListFromArrayLike. */
export function listFrom(object) {
  const length = lengthOf(requireObject(object));
  if (length > MAX_LIST_LENGTH) throw rangeError("Too many arguments");
  const list = [];
  for (let index = 0; index < length; index++) append(list, object[index]);
  return list;
}
