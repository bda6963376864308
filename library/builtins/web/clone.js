// structuredClone.

import {
  ARRAY,
  ARRAY_BUFFER,
  BIGINT,
  BOOLEAN,
  DATA_VIEW,
  DATE,
  ERROR,
  HOLE,
  MAP,
  NUMBER,
  OBJECT,
  REGEXP,
  SET,
  SPARSE_ARRAY,
  STRING,
  append,
  arrayPrototype,
  classOf,
  create,
  createProperty,
  currentValue,
  getEntry,
  globalObject,
  isObject,
  newArray,
  nextKey,
  putEntry,
  putOwn,
  slot,
  errorPrototype,
  ownAttributes,
} from "mote:natives";
import { describe } from "../../support/checks.js";
import { toObject } from "../../support/conversions.js";
import { defineGlobals } from "../../support/define.js";
import { HIDDEN } from "../../support/descriptors.js";
import { iterableToList } from "../../support/iterate.js";
import { enumerableKeys, isTypedArray } from "../../support/objects.js";
import { BUFFER, OFFSET, transfer } from "../buffers/array-buffer.js";
import { defaultConstructor, typedLength } from "../buffers/typed-array.js";
import { newCursor } from "../collections/collection.js";
import {
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
  namedError,
} from "../errors.js";
import { Uint8Array, asBytes, byteCount } from "./bytes.js";

const ERROR_TYPES = {
  __proto__: null,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
};

const DataView = globalObject.DataView;
const Date = globalObject.Date;
const Map = globalObject.Map;
const RegExp = globalObject.RegExp;
const Set = globalObject.Set;

function refuse(value) {
  throw namedError("DataCloneError", `${describe(value)} could not be cloned`);
}

/** A copy of an object that has none of its members yet. */
function shellOf(object, copies) {
  const kind = classOf(object);
  if (kind === OBJECT) return {};
  if (kind === ARRAY || kind === SPARSE_ARRAY) return newArray(arrayPrototype, object.length);
  if (kind === BIGINT || kind === BOOLEAN || kind === NUMBER || kind === STRING)
    return toObject(slot(object, 0));
  if (kind === DATE) return new Date(slot(object, 0));
  if (kind === REGEXP) return new RegExp(slot(object, 1), slot(object, 2));
  if (kind === MAP) return new Map();
  if (kind === SET) return new Set();
  if (kind === ERROR)
    return create(ERROR, ERROR_TYPES[object.name]?.prototype ?? errorPrototype, slot(object, 0));
  if (kind === ARRAY_BUFFER) return slot(new Uint8Array(asBytes(object)), BUFFER);
  if (kind !== DATA_VIEW && !isTypedArray(object)) refuse(object);
  const buffer = clone(slot(object, BUFFER), copies);
  if (kind === DATA_VIEW)
    return new DataView(buffer, slot(object, OFFSET), byteCount(asBytes(object)));
  return new (defaultConstructor(object))(buffer, slot(object, OFFSET), typedLength(object));
}

function copyEntries(collection, copy, copies) {
  const entries = [];
  for (let cursor = newCursor(collection), key; (key = nextKey(cursor)) !== HOLE;) {
    append(entries, key);
    append(entries, currentValue(cursor));
  }
  for (let index = 0; index < entries.length; index += 2) {
    putEntry(copy, clone(entries[index], copies), clone(entries[index + 1], copies));
  }
}

function clone(value, copies) {
  if (!isObject(value)) return typeof value === "symbol" ? refuse(value) : value;
  let copy = getEntry(copies, value);
  if (copy !== HOLE) return copy;
  putEntry(copies, value, (copy = shellOf(value, copies)));
  const kind = classOf(copy);
  if (kind === MAP || kind === SET) copyEntries(value, copy, copies);
  if (kind !== ERROR && kind !== OBJECT && kind !== ARRAY && kind !== SPARSE_ARRAY) return copy;
  const keys = kind === ERROR ? ["stack", "message", "cause"] : enumerableKeys(value);
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    if (ownAttributes(value, key) < 0) continue;
    const member = clone(value[key], copies);
    if (kind === ERROR) putOwn(copy, key, HIDDEN, member);
    else createProperty(copy, key, member);
  }
  return copy;
}

defineGlobals({
  structuredClone(value, options = undefined) {
    const moved = iterableToList(options?.transfer ?? []);
    for (let index = 0; index < moved.length; index++)
      if (classOf(moved[index]) !== ARRAY_BUFFER) refuse(moved[index]);
    const copy = clone(value, new Map());
    for (let index = 0; index < moved.length; index++) transfer(moved[index], 0);
    return copy;
  },
});
