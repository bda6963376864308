// The modules that the runtime supplies, in the order of crates/isa/src/js/modules.rs.

import { Error } from "../builtins/errors.js";

const MODULES = [[], [], [], [], [], [], [], []];

export function builtinExport(module, position) {
  return MODULES[module][position];
}

export function nativeExport(module, _name) {
  throw new Error(`The firmware has no native module '${module}'`);
}
