// Names that are not simply variables: constants, globals, and the properties that `with` exposes.

import { SYMBOL_UNSCOPABLES, globalObject, isGlobalLexical, isObject } from "mote:natives";
import { ReferenceError, typeError } from "../builtins/errors.js";
import { deleteProperty } from "../support/objects.js";

export function throwConstant() {
  throw typeError("Assignment to constant variable.");
}

export function throwUndefined(name) {
  throw new ReferenceError(`${name} is not defined`);
}

export function withHas(object, name) {
  if (!(name in object)) return false;
  const unscopables = object[SYMBOL_UNSCOPABLES];
  return !isObject(unscopables) || !unscopables[name];
}

export function deleteGlobal(name) {
  return !isGlobalLexical(name) && deleteProperty(globalObject, name);
}
