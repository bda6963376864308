// Those that wait for a message, and which of them gets each.
//
// A message that none of them wants stays in the kernel's mailbox, and a cursor moves past it.

import { RECORD, create, newBytes, peekMessage, setSlot, slot, takeMessage } from "mote:natives";
import { newPromise, rejectPromise, resolvePromise } from "../builtins/promise.js";
import { addTimer, removeTimer } from "../builtins/timers.js";
import { unpackValue } from "./packing.js";
import { RECEIVERS, getState, setState } from "./state.js";

// A receiver's slots. The promise is undefined once it has been settled.
const NEXT = 0;
const PROMISE = 1;
const MATCH = 2;
const TIMER = 3;
/** Only the first receiver's counts: how many words of the mailbox all of them have refused. */
const CURSOR = 4;

/** Receivers are served in the order that they came, unless one asks to go first. */
export function awaitMessage(match, timeout, goesFirst) {
  const promise = newPromise();
  const receiver = create(RECORD, null, undefined, promise, match, undefined, 0);
  if (timeout !== undefined) setSlot(receiver, TIMER, addTimer(giveUp, timeout, [receiver]));
  let last = getState(RECEIVERS);
  if (last) setSlot(last, CURSOR, 0);
  if (!last || goesFirst) {
    setSlot(setState(RECEIVERS, receiver), NEXT, last);
  } else {
    while (slot(last, NEXT)) last = slot(last, NEXT);
    setSlot(last, NEXT, receiver);
  }
  return promise;
}

function settle(receiver, how, value) {
  let before = getState(RECEIVERS);
  if (before === receiver) {
    const next = setState(RECEIVERS, slot(receiver, NEXT));
    if (next) setSlot(next, CURSOR, slot(receiver, CURSOR));
  } else {
    while (slot(before, NEXT) !== receiver) before = slot(before, NEXT);
    setSlot(before, NEXT, slot(receiver, NEXT));
  }
  if (slot(receiver, TIMER)) removeTimer(slot(receiver, TIMER));
  const promise = slot(receiver, PROMISE);
  setSlot(receiver, PROMISE, undefined);
  how(promise, value);
}

/** What has already come is in time, however late the process gets to it. */
function giveUp(receiver) {
  while (slot(receiver, PROMISE)) if (!offerMessage()) settle(receiver, resolvePromise, undefined);
}

function readMessage(cursor, head, removes) {
  const bytes = typeof head === "number" ? newBytes(4 * (head - 1)) : undefined;
  takeMessage(cursor, bytes, removes);
  if (bytes !== undefined) return unpackValue(bytes);
  if (typeof head[2] === "string") return { down: head[1], reason: head[2] };
  return { channel: head[1], value: head[2] };
}

/** Offers the next message to the receivers, and says whether there was one to offer. */
export function offerMessage() {
  const first = getState(RECEIVERS);
  const cursor = first && slot(first, CURSOR);
  const head = first && peekMessage(cursor);
  if (head === undefined) return false;
  const isTaken = slot(first, MATCH) === undefined;
  const message = readMessage(cursor, head, isTaken);
  for (let receiver = first; receiver; receiver = slot(receiver, NEXT)) {
    const match = slot(receiver, MATCH);
    try {
      if (match !== undefined && !match(message)) continue;
    } catch (error) {
      settle(receiver, rejectPromise, error);
      return true;
    }
    if (!isTaken) takeMessage(cursor, undefined, true);
    settle(receiver, resolvePromise, message);
    return true;
  }
  // A `match` that has started a receiver of its own has put the cursor back.
  if (slot(first, CURSOR) === cursor) {
    setSlot(first, CURSOR, cursor + (typeof head === "number" ? head : head[0]));
  }
  return true;
}
