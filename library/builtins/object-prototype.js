// Object.prototype.

import {
  ACCESSOR,
  ARGUMENTS,
  BOOLEAN,
  CONFIGURABLE,
  DATE,
  ENUMERABLE,
  ERROR,
  EXOTIC,
  NUMBER,
  REGEXP,
  STRING,
  SYMBOL_TO_STRING_TAG,
  classOf,
  isObject,
  objectPrototype,
  slot,
  toKey,
} from "mote:natives";
import { requireFunction } from "../support/checks.js";
import { toObject } from "../support/conversions.js";
import { defineMembers } from "../support/define.js";
import { NO_SETTER, NO_VALUE, newDescriptor } from "../support/descriptors.js";
import {
  definePropertyOrThrow,
  getAttributes,
  getOwnProperty,
  getPrototype,
  inheritsFrom,
  isArray,
  isOwnEnumerable,
  isProxy,
} from "../support/objects.js";
import { changePrototype } from "./object.js";

function builtinTag(object) {
  if (isArray(object)) return "Array";
  if (typeof object === "function") return "Function";
  if (isProxy(object)) return "Object";
  // A mapped `arguments` keeps its properties in an unmapped one.
  if (classOf(object) === EXOTIC && classOf(slot(object, 1)) === ARGUMENTS) return "Arguments";
  switch (classOf(object)) {
    case ARGUMENTS:
      return "Arguments";
    case ERROR:
      return "Error";
    case BOOLEAN:
      return "Boolean";
    case NUMBER:
      return "Number";
    case STRING:
      return "String";
    case DATE:
      return "Date";
    case REGEXP:
      return "RegExp";
    default:
      return "Object";
  }
}

/** "[object Tag]" */
export function objectText(value) {
  if (value == null) return value === null ? "[object Null]" : "[object Undefined]";
  const object = toObject(value);
  const fallback = builtinTag(object);
  const tag = object[SYMBOL_TO_STRING_TAG];
  return `[object ${typeof tag === "string" ? tag : fallback}]`;
}

function defineAccessor(value, key, accessor, absent) {
  const object = toObject(value);
  requireFunction(accessor);
  const flags = ACCESSOR | ENUMERABLE | CONFIGURABLE | absent;
  const descriptor =
    absent === NO_SETTER
      ? newDescriptor(flags, accessor)
      : newDescriptor(flags, undefined, accessor);
  definePropertyOrThrow(object, toKey(key), descriptor);
}

/** The descriptor of the property that a key finds, if that is an accessor. */
function findAccessor(value, key) {
  let object = toObject(value);
  for (key = toKey(key); object !== null; object = getPrototype(object)) {
    const descriptor = getOwnProperty(object, key);
    if (descriptor !== undefined) return descriptor.flags & ACCESSOR ? descriptor : undefined;
  }
  return undefined;
}

defineMembers(objectPrototype, {
  hasOwnProperty(key) {
    "shortcut hasOwnProperty";
    key = toKey(key);
    return getAttributes(toObject(this), key) >= 0;
  },
  propertyIsEnumerable(key) {
    key = toKey(key);
    return isOwnEnumerable(toObject(this), key);
  },
  isPrototypeOf(value) {
    return isObject(value) && inheritsFrom(value, toObject(this));
  },
  toString() {
    return objectText(this);
  },
  toLocaleString() {
    return this.toString();
  },
  valueOf() {
    return toObject(this);
  },
  get __proto__() {
    return getPrototype(toObject(this));
  },
  set __proto__(prototype) {
    if (prototype === null || isObject(prototype)) changePrototype(this, prototype);
    else toObject(this);
  },
  __defineGetter__(key, getter) {
    defineAccessor(this, key, getter, NO_SETTER);
  },
  __defineSetter__(key, setter) {
    defineAccessor(this, key, setter, NO_VALUE);
  },
  __lookupGetter__(key) {
    return findAccessor(this, key)?.value;
  },
  __lookupSetter__(key) {
    return findAccessor(this, key)?.set;
  },
});
