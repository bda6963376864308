// structuredClone.

import { ARRAY_BUFFER, classOf, slot } from "mote:natives";
import { defineGlobals } from "../../support/define.js";
import { iterableToList } from "../../support/iterate.js";
import { BYTES, packValue, refuseToCopy, unpackValue } from "../../support/packing.js";
import { transfer } from "../buffers/array-buffer.js";

defineGlobals({
  structuredClone(value, options = undefined) {
    const moved = iterableToList(options?.transfer ?? []);
    for (let index = 0; index < moved.length; index++)
      if (classOf(moved[index]) !== ARRAY_BUFFER) refuseToCopy(moved[index]);
    const copy = unpackValue(slot(packValue(value), BYTES));
    for (let index = 0; index < moved.length; index++) transfer(moved[index], 0);
    return copy;
  },
});
