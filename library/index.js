// The full profile's library: the lean one, and the modules under full/, which install themselves.
// A hook exported here takes the place of the lean one.

import "./lean.js";
import "./full/bigint-arrays.js";
import "./full/normalize.js";
import "./full/byte-text.js";
import "./full/collate.js";
import "./full/console-table.js";
import "./full/from-async.js";
import "./full/iterator-helpers.js";
import "./full/proxy.js";
import "./full/sum-precise.js";
import "./full/regexp-compiler.js";
import "./full/url.js";
import "./full/weak-references.js";

export { bigIntPower, convertForBigInt, finishBigInt } from "./full/bigint.js";
export * from "./lean.js";
