// The full profile's library: the lean one, and the modules under full/, which install themselves.
// A hook exported here takes the place of the lean one.

export * from "./lean.js";
