// All that compiled code may call. crates/isa/src/js/helpers.rs gives each its number.

export { newPromise, rejectPromise, resolvePromise } from "../builtins/promise.js";
export { newRegExp } from "../builtins/regexp.js";
export { defineMatchProperty } from "../builtins/regexp/last-match.js";
export { builtinExport } from "../modules/index.js";
export { nativeExport } from "../modules/native.js";
export { refuseProperty } from "../support/checks.js";
export { toObject } from "../support/conversions.js";
export { offerExports } from "../support/errands.js";
export * from "./arguments.js";
export * from "./async.js";
export * from "./async-generators.js";
export * from "./async-iteration.js";
export * from "./classes.js";
export * from "./enumeration.js";
export * from "./eval.js";
export * from "./generators.js";
export * from "./iteration.js";
export * from "./literals.js";
export * from "./modules.js";
export * from "./names.js";
export * from "./namespaces.js";
