// BigInt64Array and BigUint64Array, and DataView's methods for their elements.

import { BIGINT64_ARRAY, BIGUINT64_ARRAY } from "mote:natives";
import { defineAccess } from "../builtins/buffers/data-view.js";
import { defineTypedArray } from "../builtins/buffers/typed-array.js";
import { toBigInt } from "./bigint.js";

for (let kind = BIGINT64_ARRAY; kind <= BIGUINT64_ARRAY; kind++) {
  defineTypedArray(kind);
  defineAccess(kind, toBigInt);
}
