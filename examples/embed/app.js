import { set } from "native:led";

greet("Mote");
set(true);

export function add(a, b) {
  return a + b;
}

export function fail() {
  throw new RangeError("too hot");
}
