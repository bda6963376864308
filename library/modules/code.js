// mote:code.

import { call, globalObject, loadCode, slot, sweepCode } from "mote:natives";
import { BUFFER, OFFSET, bytesOf } from "../builtins/buffers/array-buffer.js";
import { Error } from "../builtins/errors.js";
import { Uint8Array, byteCount } from "../builtins/web/bytes.js";
import { ON_UNCAUGHT, setState } from "../support/state.js";
import { requireCapability } from "./process.js";

/** In bytes. It bounds the time that verifying takes. */
const LARGEST_UNIT = 0x8000;

/** In the order of crates/js/src/natives/code.rs. */
const REFUSALS = [
  "the verifier rejects it",
  "it needs a part that this runtime lacks",
  "out of memory",
  "it is over 32 KiB",
];
const TOO_LARGE = 3;

function load(unit) {
  const length = byteCount(unit);
  if (length > LARGEST_UNIT) return TOO_LARGE;
  for (let position = 0; position >= 0;) position = sweepCode(position);
  if (slot(unit, OFFSET)) unit = new Uint8Array(unit);
  return loadCode(bytesOf(slot(unit, BUFFER)), length);
}

export function run(unit, onUncaught = undefined) {
  requireCapability("code");
  setState(ON_UNCAUGHT, onUncaught);
  const entry = load(unit);
  if (typeof entry === "function") return call(entry, globalObject);
  throw new Error(`The code was refused: ${REFUSALS[entry]}`);
}
