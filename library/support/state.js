// All that the library changes as a process runs: `slot(processState(), NAME)`.
// Every slot starts undefined, and is filled when it is first needed.

import { RECORD, create, processState, setProcessState, setSlot, slot } from "mote:natives";

/** The last job of the microtask queue, which is a ring. */
export const LAST_JOB = 0;
/** Promises that were rejected with no handler since the queue was last empty. */
export const REJECTIONS = 1;
export const TIMERS = 2;
export const SYMBOL_REGISTRY = 3;
/** The arrays that are being joined, to cut cycles short. */
export const JOINING = 4;
/** The console's indentation, counters and timers. */
export const CONSOLE = 5;
/** The state of `Math.random`. */
export const RANDOM = 6;
/** A RECORD whose slot 0 is called with it whenever the microtask queue has emptied. */
export const AFTER_JOBS = 7;
/** What the program gave, which is a promise if it has a top-level `await`. */
export const COMPLETION = 8;
/** The first of those that are waiting for a message. */
export const RECEIVERS = 9;
/** The first of the devices and channels that the process holds. */
export const DEVICES = 10;
/** The firmware's functions that have been looked up, by module and then by name. */
export const NATIVES = 11;
/** The main module's namespace, if it has exports. */
export const EXPORTS = 12;
/** What gets the errors that would otherwise end the process. */
export const ON_UNCAUGHT = 13;

export function createProcessState() {
  setProcessState(
    create(
      RECORD,
      null,
      undefined,
      undefined,
      undefined,
      undefined,
      undefined,
      undefined,
      undefined,
      undefined,
      undefined,
      undefined,
      undefined,
      undefined,
      undefined,
      undefined,
    ),
  );
}

export function getState(index) {
  return slot(processState(), index);
}

/** Gives back the value, so that `getState(X) ?? setState(X, [])` fills a slot. */
export function setState(index, value) {
  setSlot(processState(), index, value);
  return value;
}
