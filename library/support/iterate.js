// The ways in which built-ins consume an iterable.

import { HOLE, next } from "mote:natives";
import { abandonIteration, appendRest, openIteration } from "../language/iteration.js";
import { requireObject } from "./checks.js";

export function iterableToList(iterable) {
  return appendRest([], openIteration(iterable));
}

/** Calls `visit(value, index)` to the end of an open iteration, and closes it if that throws. */
export function drain(iteration, visit) {
  for (let index = 0; ; index++) {
    const value = next(iteration);
    if (value === HOLE) return index;
    try {
      visit(value, index);
    } catch (error) {
      abandonIteration(iteration);
      throw error;
    }
  }
}

/** Gives the number of values. */
export function iterate(iterable, visit) {
  return drain(openIteration(iterable), visit);
}

/** Calls `visit(key, value)` for each `[key, value]`. */
export function iterateEntries(iterable, visit) {
  iterate(iterable, (entry) => visit(requireObject(entry)[0], entry[1]));
}
