// The types of element, in the order of the typed arrays' classes.

import { INT8_ARRAY } from "mote:natives";

export const ELEMENT_NAMES = [
  "Int8",
  "Uint8",
  "Uint8Clamped",
  "Int16",
  "Uint16",
  "Int32",
  "Uint32",
  "Float16",
  "Float32",
  "Float64",
  "BigInt64",
  "BigUint64",
];

const SIZES = [1, 1, 1, 2, 2, 4, 4, 2, 4, 8, 8, 8];

export function elementSize(kind) {
  return SIZES[kind - INT8_ARRAY];
}
