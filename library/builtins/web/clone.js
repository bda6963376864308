// structuredClone.

import { slot } from "mote:natives";
import { defineGlobals } from "../../support/define.js";
import { lacks } from "../../support/lacks.js";
import { BYTES, packValue, unpackValue } from "../../support/packing.js";

export function clone(value) {
  return unpackValue(slot(packValue(value), BYTES));
}

defineGlobals({
  structuredClone(value, options = undefined) {
    if (options?.transfer?.length) lacks("transfer of buffers");
    return clone(value);
  },
});
