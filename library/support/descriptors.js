// Property descriptors as the library passes them around: `{ flags, value, set }`.
// An accessor's `value` is its getter. `flags` has the attributes, and the fields that are absent.

import { ACCESSOR, CONFIGURABLE, ENUMERABLE, WRITABLE } from "mote:natives";
import { typeError } from "../builtins/errors.js";
import { requireFunction, requireObject } from "./checks.js";

/** The attributes of a property that an assignment makes. */
export const PLAIN = WRITABLE | ENUMERABLE | CONFIGURABLE;
/** The attributes of a built-in method. */
export const HIDDEN = WRITABLE | CONFIGURABLE;

const ABSENCE_SHIFT = 4;
export const NO_WRITABLE = WRITABLE << ABSENCE_SHIFT;
export const NO_ENUMERABLE = ENUMERABLE << ABSENCE_SHIFT;
export const NO_CONFIGURABLE = CONFIGURABLE << ABSENCE_SHIFT;
const NO_ATTRIBUTES = PLAIN << ABSENCE_SHIFT;
/** No value, or no getter. */
export const NO_VALUE = 1 << 8;
export const NO_SETTER = 1 << 9;
/** The flags of `{ value }`. */
export const ONLY_VALUE = NO_ATTRIBUTES | NO_SETTER;
/** The flags of `{}`. */
export const NO_FIELDS = ONLY_VALUE | NO_VALUE;

export function newDescriptor(flags, value, set) {
  return { flags, value, set };
}

/** The complete descriptor that results from a definition, or undefined if it is not allowed. */
export function mergeDescriptors(current, wanted) {
  const flags = wanted.flags;
  if (current === undefined) {
    return newDescriptor(flags & (PLAIN | ACCESSOR), wanted.value, wanted.set);
  }
  const before = current.flags;
  const isGeneric = !(flags & ACCESSOR) && flags & NO_VALUE && flags & NO_WRITABLE;
  const kind = (isGeneric ? before : flags) & ACCESSOR;
  const isSameKind = kind === (before & ACCESSOR);
  const after = kind | (flags & PLAIN) | (before & (flags >> ABSENCE_SHIFT) & PLAIN);
  const merged = newDescriptor(
    kind ? after & ~WRITABLE : after,
    isSameKind && flags & NO_VALUE ? current.value : wanted.value,
    isSameKind && flags & NO_SETTER ? current.set : wanted.set,
  );
  if (before & CONFIGURABLE) return merged;
  if (before & WRITABLE) return (after | WRITABLE) === before ? merged : undefined;
  const isSame =
    after === before && sameValue(merged.value, current.value) && merged.set === current.set;
  return isSame ? merged : undefined;
}

export function sameValue(left, right) {
  if (left === right) return left !== 0 || 1 / left === 1 / right;
  return left !== left && right !== right;
}

/** ToPropertyDescriptor. */
export function toDescriptor(object) {
  requireObject(object);
  let flags = NO_FIELDS;
  let value, set;
  if ("enumerable" in object) flags ^= NO_ENUMERABLE | (object.enumerable ? ENUMERABLE : 0);
  if ("configurable" in object) flags ^= NO_CONFIGURABLE | (object.configurable ? CONFIGURABLE : 0);
  if ("value" in object) {
    value = object.value;
    flags ^= NO_VALUE;
  }
  if ("writable" in object) flags ^= NO_WRITABLE | (object.writable ? WRITABLE : 0);
  const isData = !(flags & NO_VALUE && flags & NO_WRITABLE);
  if ("get" in object) {
    value = requireAccessor(object.get);
    flags = (flags & ~NO_VALUE) | ACCESSOR;
  }
  if ("set" in object) {
    set = requireAccessor(object.set);
    flags = (flags & ~NO_SETTER) | ACCESSOR;
  }
  if (isData && flags & ACCESSOR) {
    throw typeError("An accessor cannot have a value or be writable");
  }
  return newDescriptor(flags, value, set);
}

function requireAccessor(value) {
  return value === undefined ? value : requireFunction(value);
}

/** FromPropertyDescriptor, of a complete descriptor or undefined. */
export function fromDescriptor(descriptor) {
  if (descriptor === undefined) return undefined;
  const flags = descriptor.flags;
  const enumerable = !!(flags & ENUMERABLE);
  const configurable = !!(flags & CONFIGURABLE);
  return flags & ACCESSOR
    ? { get: descriptor.value, set: descriptor.set, enumerable, configurable }
    : { value: descriptor.value, writable: !!(flags & WRITABLE), enumerable, configurable };
}
