// Work that the firmware has left for the process. crates/js/src/embed/errands.rs has its layout.

import {
  ERRAND_CALLBACK,
  ERRAND_REJECT,
  ERRAND_RESOLVE,
  ERRAND_RETURNED,
  ERRAND_THREW,
  apply,
  globalNamed,
  takeErrand,
} from "mote:natives";
import {
  PENDING,
  awaitValue,
  promiseState,
  rejectPromise,
  resolvePromise,
} from "../builtins/promise.js";
import { EXPORTS, getState, setState } from "./state.js";
import { thrownText } from "./thrown.js";

export function offerExports(namespace) {
  "rare";
  setState(EXPORTS, namespace);
}

/** Says whether there was one. */
export function runErrand() {
  const errand = takeErrand();
  if (errand === undefined) return false;
  const kind = errand[0];
  const target = errand[1];
  if (kind === ERRAND_RESOLVE || kind === ERRAND_REJECT) {
    const settle = kind === ERRAND_RESOLVE ? resolvePromise : rejectPromise;
    if (promiseState(target) === PENDING) settle(target, errand[2]);
  } else if (kind === ERRAND_CALLBACK) {
    invoke(errand);
  } else {
    callForOutcome(errand);
  }
  return true;
}

function invoke(errand) {
  let callee = errand[1];
  if (typeof callee === "string") callee = getState(EXPORTS)?.[callee] ?? globalNamed(callee);
  return apply(callee, undefined, errand[2]);
}

/** The firmware may look at any moment, so the kind changes last. */
function callForOutcome(errand) {
  "rare";
  const onReturn = (value) => {
    errand[1] = value;
    errand[0] = ERRAND_RETURNED;
  };
  const onThrow = (value) => {
    errand[1] = value;
    errand[2] = thrownText(value);
    errand[0] = ERRAND_THREW;
  };
  try {
    awaitValue(invoke(errand), onReturn, onThrow);
  } catch (error) {
    onThrow(error);
  }
}
