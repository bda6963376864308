// The full profile's library: the lean one, and the modules under full/, which install themselves.
// A hook exported here takes the place of the lean one.

import "./lean.js";
import "./full/proxy.js";
import "./full/weak-references.js";

export * from "./lean.js";
