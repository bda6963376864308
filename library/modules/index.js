// The modules that the runtime supplies, in the order of crates/isa/src/js/modules.rs.

import { PROCESS_EXPORTS } from "./process.js";
import { supervise } from "./supervisor.js";

const MODULES = [PROCESS_EXPORTS, [supervise], [], [], [], [], [], []];

export function builtinExport(module, position) {
  return MODULES[module][position];
}
