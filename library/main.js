// A process's life: its program, then its microtasks and timers, until none is left or one fails.

import {
  ERROR,
  ERRORS,
  PROMISE,
  call,
  classOf,
  failUncaught,
  globalObject,
  lastThrow,
  slot,
  writeText,
} from "mote:natives";
import { inspect } from "./builtins/console.js";
import { errorHeading, frameText } from "./builtins/errors.js";
import { PENDING, promiseResult, promiseState, unhandledRejection } from "./builtins/promise.js";
import { runNextTimer } from "./builtins/timers.js";
import { describe } from "./support/checks.js";
import { runJobs } from "./support/jobs.js";
import { getOwnProperty } from "./support/objects.js";
import { AFTER_JOBS, createProcessState, getState } from "./support/state.js";

export function main(entry) {
  createProcessState();
  try {
    runEventLoop(call(entry, globalObject));
  } catch (error) {
    failWith("Uncaught ", error, lastThrow());
  }
}

/** `completion` is a promise if the program has a top-level `await`. */
function runEventLoop(completion) {
  do {
    runJobs();
    const watcher = getState(AFTER_JOBS);
    if (watcher) slot(watcher, 0)(watcher);
    runJobs();
    const rejected = unhandledRejection();
    if (rejected) {
      // The program's own promise is not one that it could have handled.
      const heading = rejected === completion ? "Uncaught " : "Uncaught (in promise) ";
      failWith(heading, promiseResult(rejected));
    }
  } while (runNextTimer());
  if (classOf(completion) === PROMISE && promiseState(completion) === PENDING) {
    report("A top-level await can never finish\n");
    failUncaught();
  }
}

function report(text) {
  for (let start = 0; start < text.length;) start = writeText(ERRORS, text, start);
}

/** Causes may form a cycle. */
const MOST_CAUSES = 8;

/** Writes in small pieces, since memory may be short. The value's own code may throw. */
function failWith(heading, value, trace) {
  for (let causes = 0; causes <= MOST_CAUSES; causes++) {
    let cause;
    report(heading);
    try {
      if (classOf(value) === ERROR) {
        const stack = getOwnProperty(value, "stack")?.value;
        cause = getOwnProperty(value, "cause")?.value;
        trace = slot(value, 0) ?? trace;
        if (typeof stack === "string") trace = undefined;
        report(typeof stack === "string" ? stack : errorHeading(value));
      } else {
        report(inspect(value));
      }
    } catch {
      report(describe(value));
    }
    for (let frame = 0, line; (line = frameText(trace, frame)); frame++) report(line);
    report("\n");
    if (cause === undefined || cause === value) break;
    heading = "  [cause]: ";
    value = cause;
    trace = undefined;
  }
  failUncaught();
}
