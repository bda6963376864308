// Puts built-ins in place. All of this runs once, while the ROM image is being made.

import {
  ACCESSOR,
  CONFIGURABLE,
  ENUMERABLE,
  HOLE,
  SYMBOL_TO_STRING_TAG,
  WRITABLE,
  globalObject,
  keyAt,
  keyLimit,
  ownAttributes,
  ownSetter,
  ownValue,
  putOwn,
} from "mote:natives";

function copyMembers(target, members, kept) {
  for (let position = 0; position < keyLimit(members); position++) {
    const key = keyAt(members, position);
    if (key === HOLE) continue;
    const attributes = ownAttributes(members, key) & kept;
    putOwn(target, key, attributes, ownValue(members, key), ownSetter(members, key));
  }
}

/** Copies an object literal's methods, accessors and values, and makes them not enumerable. */
export function defineMembers(target, members) {
  copyMembers(target, members, ~ENUMERABLE);
}

export function defineConstants(target, constants) {
  copyMembers(target, constants, ACCESSOR);
}

export function defineGlobals(members) {
  defineMembers(globalObject, members);
}

/** The one copy of a name that was put together, so that the image need not hold another. */
export function knownName(name) {
  return keyAt({ [name]: undefined }, 0);
}

export function defineTag(target, tag) {
  putOwn(target, SYMBOL_TO_STRING_TAG, CONFIGURABLE, tag);
}

/** For a function whose parameters do not give it the length that the specification does. */
export function defineLength(target, length) {
  putOwn(target, "length", CONFIGURABLE, length);
}

/** A global constructor, with its tag and its prototype's members. */
export function defineInterface(constructor, prototype, members) {
  linkConstructor(constructor, prototype);
  defineMembers(prototype, members);
  defineTag(prototype, constructor.name);
  defineGlobals({ [constructor.name]: constructor });
}

export function linkConstructor(constructor, prototype) {
  putOwn(constructor, "prototype", 0, prototype);
  putOwn(prototype, "constructor", WRITABLE | CONFIGURABLE, constructor);
}
