// Checks of arguments and receivers, and the errors that they throw.

import { classOf, isConstructor, isObject } from "mote:natives";
import { TypeError } from "../builtins/errors.js";
import { symbolText } from "../builtins/symbol.js";

/** Names any value in a message, without running a program's code. */
export function describe(value) {
  if (isObject(value)) return typeof value === "function" ? "#<Function>" : "#<Object>";
  return typeof value === "symbol" ? symbolText(value) : `${value}`;
}

export function requireFunction(value) {
  if (typeof value === "function") return value;
  throw new TypeError(`${describe(value)} is not a function`);
}

export function requireConstructor(value) {
  if (isConstructor(value)) return value;
  throw new TypeError(`${describe(value)} is not a constructor`);
}

export function requireObject(value) {
  if (isObject(value)) return value;
  throw new TypeError(`${describe(value)} is not an object`);
}

/** RequireInternalSlot. */
export function requireClass(value, kind) {
  if (classOf(value) === kind) return value;
  throw new TypeError(`Method called on incompatible receiver ${describe(value)}`);
}

export function requireNew(newTarget, name) {
  if (newTarget === undefined) throw new TypeError(`Constructor ${name} requires 'new'`);
}

/** Throws "Cannot ACTION property 'KEY'". */
export function refuseProperty(action, key) {
  throw new TypeError(`Cannot ${action} property '${describe(key)}'`);
}
