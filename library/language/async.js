// Async functions.

import { RESUME_NEXT, RESUME_THROW, asyncFunctionPrototype, resume } from "mote:natives";
import { ASYNC_KIND, functionFromText } from "../builtins/function.js";
import { awaitValue } from "../builtins/promise.js";
import { defineFunctionKind } from "./function-kinds.js";

export function resumeAfter(coroutine, value) {
  "shortcut resumeAfter";
  awaitValue(
    value,
    (result) => resume(coroutine, RESUME_NEXT, result),
    (reason) => resume(coroutine, RESUME_THROW, reason),
  );
}

function AsyncFunction(_body) {
  "rare";
  "own this";
  return functionFromText(ASYNC_KIND, new.target, arguments);
}

defineFunctionKind(AsyncFunction, asyncFunctionPrototype);
