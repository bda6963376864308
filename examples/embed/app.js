import { set } from "native:led";

greet("Mote");
set(true);

/** @type {(left: number, right: number) => number} */
export const add = (left, right) => left + right;

export function fail() {
  throw new RangeError("too hot");
}
