// The global object's values.

import { globalObject } from "mote:natives";
import { defineConstants, defineGlobals } from "../support/define.js";

defineConstants(globalObject, { undefined: undefined, NaN: NaN, Infinity: Infinity });
defineGlobals({ globalThis: globalObject, self: globalObject });
