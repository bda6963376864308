// Class definitions, and `super`.

import {
  HOLE,
  OBJECT,
  create,
  isConstructor,
  newPrivateName,
  objectPrototype,
  putOwn,
  setPrototype,
  toKey,
} from "mote:natives";
import { ReferenceError, typeError } from "../builtins/errors.js";
import { requirePrototype } from "../builtins/object.js";
import { refuseProperty, requireObject } from "../support/checks.js";
import { toObject } from "../support/conversions.js";
import { linkConstructor } from "../support/define.js";
import { HIDDEN } from "../support/descriptors.js";
import { getWithReceiver, setWithReceiver } from "../support/objects.js";

export function defineClass(constructor, parent) {
  let inherited = parent === HOLE ? objectPrototype : null;
  if (parent !== HOLE && parent !== null) {
    if (!isConstructor(parent)) {
      throw typeError("Class extends value % is not a constructor or null", parent);
    }
    inherited = requirePrototype(parent.prototype);
    setPrototype(constructor, parent);
  }
  const prototype = create(OBJECT, inherited);
  linkConstructor(constructor, prototype);
  return prototype;
}

export function defineMethod(target, key, method) {
  if (key === "prototype" && typeof target === "function") refuseProperty("redefine", key);
  putOwn(target, key, HIDDEN, method);
}

export function privateName(description) {
  return newPrivateName(description);
}

export function getSuper(base, key, receiver) {
  return getWithReceiver(toObject(base), toKey(key), receiver);
}

export function setSuper(base, key, value, receiver, strict) {
  const isSet = setWithReceiver(toObject(base), (key = toKey(key)), value, receiver);
  if (!isSet && strict) refuseProperty("assign to", key);
}

export function derivedResult(value, self) {
  if (value !== undefined) return requireObject(value);
  if (self === HOLE) throw new ReferenceError("Must call super constructor before returning");
  return self;
}

export function throwSecondSuper() {
  throw new ReferenceError("Super constructor may only be called once");
}

export function throwCallTarget() {
  throw new ReferenceError("Invalid left-hand side in assignment");
}

export function throwSuperDelete() {
  throw new ReferenceError("Unsupported reference to 'super'");
}
