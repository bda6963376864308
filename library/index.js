// The full profile's library: the lean one, and the modules under full/, which install themselves.
// A hook exported here takes the place of the lean one.

import "./lean.js";
import "./full/bigint-arrays.js";
import "./full/byte-text.js";
import "./full/collate.js";
import "./full/console-methods.js";
import "./full/console-table.js";
import "./full/console-views.js";
import "./full/date-formats.js";
import "./full/encode-into.js";
import "./full/from-async.js";
import "./full/get-or-insert.js";
import "./full/iterator-helpers.js";
import "./full/legacy.js";
import "./full/locales.js";
import "./full/normalize.js";
import "./full/proxy.js";
import "./full/raw-json.js";
import "./full/regexp-compiler.js";
import "./full/regexp-escape.js";
import "./full/resizable-buffers.js";
import "./full/set-algebra.js";
import "./full/sum-precise.js";
import "./full/typed-array-methods.js";
import "./full/url.js";
import "./full/weak-references.js";
import "./full/well-formed.js";

export { bigIntPower, convertForBigInt, finishBigInt } from "./full/bigint.js";
export * from "./lean.js";
