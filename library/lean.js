// The lean profile's library: the built-ins, then the hooks and helpers that the engine and compiled
// code call. A hook whose work is under full/ is exported here as a function that calls `lacks`.
// Where full needs only a few more steps in a function, they are behind a test of `FULL`.

import "./builtins/errors.js";
import "./builtins/global.js";
import "./builtins/object.js";
import "./builtins/object-prototype.js";
import "./builtins/reflect.js";
import "./builtins/function.js";
import "./builtins/symbol.js";
import "./builtins/boolean.js";
import "./builtins/array.js";
import "./builtins/array-editing.js";
import "./builtins/array-prototype.js";
import "./builtins/number.js";
import "./builtins/math.js";
import "./builtins/date.js";
import "./builtins/collections/map.js";
import "./builtins/collections/set.js";
import "./builtins/collections/weak.js";
import "./builtins/buffers/array-buffer.js";
import "./builtins/buffers/data-view.js";
import "./builtins/buffers/typed-array-prototype.js";
import "./builtins/string.js";
import "./builtins/string/iterator.js";
import "./builtins/string/patterns.js";
import "./builtins/regexp/match.js";
import "./builtins/regexp/replace.js";
import "./builtins/regexp/split.js";
import "./builtins/json.js";
import "./builtins/uri.js";
import "./builtins/promise.js";
import "./builtins/promise-statics.js";
import "./builtins/timers.js";
import "./builtins/console.js";
import "./builtins/web/base64.js";
import "./builtins/web/clone.js";
import "./builtins/web/encoding.js";

export { arrayBufferPrototype } from "./builtins/buffers/array-buffer.js";
export { typedConstructors } from "./builtins/buffers/typed-array.js";
export { callObject, constructObject, throwTypeError } from "./builtins/function.js";
export { arrayIteratorPrototype, arrayValues } from "./builtins/iterators.js";
export { promisePrototype } from "./builtins/promise.js";
export { modelRegExp } from "./builtins/regexp.js";
export { modelMatch } from "./builtins/regexp/exec.js";
export { lastMatch } from "./builtins/regexp/last-match.js";
export { bytesPrototype } from "./builtins/web/bytes.js";
export * from "./language/helpers.js";
export * from "./language/operators.js";
export { main } from "./main.js";
export { nativeFunction, nativeGlobal } from "./modules/native.js";
export {
  exoticCreate,
  exoticDelete,
  exoticGet,
  exoticHas,
  exoticSet,
  setArrayLength,
} from "./support/exotic.js";
export {
  lacksBigInt as bigIntPower,
  lacksBigInt as convertForBigInt,
  lacksBigInt as finishBigInt,
} from "./support/lacks.js";
