// Checks of arguments and receivers, and the errors that they throw.

import { classOf, isConstructor, isObject } from "mote:natives";
import { typeError } from "../builtins/errors.js";
import { symbolText } from "../builtins/symbol.js";

/** Names any value in a message, without running a program's code. */
export function describe(value) {
  "rare";
  if (isObject(value)) return typeof value === "function" ? "#<Function>" : "#<Object>";
  return typeof value === "symbol" ? symbolText(value) : `${value}`;
}

export function requireFunction(value) {
  if (typeof value === "function") return value;
  throw typeError("% is not a function", value);
}

export function requireConstructor(value) {
  if (isConstructor(value)) return value;
  throw typeError("% is not a constructor", value);
}

export function requireObject(value) {
  if (isObject(value)) return value;
  throw typeError("% is not an object", value);
}

/** RequireInternalSlot. */
export function requireClass(value, kind) {
  if (classOf(value) === kind) return value;
  throw typeError("Method called on incompatible receiver %", value);
}

export function requireNew(newTarget, name) {
  if (newTarget === undefined) throw typeError("Constructor % requires 'new'", name);
}

/** Throws "Cannot ACTION property 'KEY'". */
export function refuseProperty(action, key) {
  "rare";
  throw typeError("Cannot % property '%'", action, key);
}
