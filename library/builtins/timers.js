// Timers, `queueMicrotask` and `performance`.

import {
  OBJECT,
  RECORD,
  append,
  apply,
  create,
  isObject,
  setSlot,
  sleepUntil,
  slot,
  uptime,
} from "mote:natives";
import { requireFunction } from "../support/checks.js";
import { defineGlobals, defineMembers } from "../support/define.js";
import { enqueueJob } from "../support/jobs.js";
import { TIMERS, getState, setState } from "../support/state.js";

// The slots of the process's TIMERS: a binary heap with the earliest first, and the same by id.
const HEAP = 0;
const BY_ID = 1;
const LAST_ID = 2;

// A timer's slots. The period is zero unless it repeats.
const DUE = 0;
const ID = 1;
const POSITION = 2;
const PERIOD = 3;
const CALLBACK = 4;
const VALUES = 5;

/** As in Node, a delay that is not from 1 to this is 1. */
const LONGEST_DELAY = 2 ** 31 - 1;

function isEarlier(timer, other) {
  const lead = slot(other, DUE) - slot(timer, DUE);
  return lead > 0 || (lead === 0 && slot(timer, ID) < slot(other, ID));
}

function put(heap, position, timer) {
  heap[position] = timer;
  setSlot(timer, POSITION, position);
}

/** Fills a position of the heap, then moves the timer up or down to where it belongs. */
function sift(heap, position, timer) {
  while (position > 0 && isEarlier(timer, heap[(position - 1) >> 1])) {
    const parent = (position - 1) >> 1;
    put(heap, position, heap[parent]);
    position = parent;
  }
  for (let child; (child = 2 * position + 1) < heap.length; position = child) {
    if (child + 1 < heap.length && isEarlier(heap[child + 1], heap[child])) child++;
    if (!isEarlier(heap[child], timer)) break;
    put(heap, position, heap[child]);
  }
  put(heap, position, timer);
}

function startTimer(callback, delay, values, repeats) {
  requireFunction(callback);
  delay = +delay;
  delay = delay >= 1 && delay <= LONGEST_DELAY ? delay | 0 : 1;
  const timers =
    getState(TIMERS) ?? setState(TIMERS, create(RECORD, null, [], create(OBJECT, null), 0));
  const heap = slot(timers, HEAP);
  const id = slot(timers, LAST_ID) + 1;
  const timer = create(
    RECORD,
    null,
    uptime() + delay,
    id,
    0,
    repeats ? delay : 0,
    callback,
    values,
  );
  setSlot(timers, LAST_ID, id);
  slot(timers, BY_ID)[id] = timer;
  append(heap, timer);
  sift(heap, heap.length - 1, timer);
  return id;
}

function stopTimer(id) {
  const timers = getState(TIMERS);
  const timer = timers && !isObject(id) && slot(timers, BY_ID)[id];
  if (!timer) return;
  delete slot(timers, BY_ID)[id];
  const heap = slot(timers, HEAP);
  const last = heap[heap.length - 1];
  heap.length--;
  if (last !== timer) sift(heap, slot(timer, POSITION), last);
}

/** Waits for the earliest timer and runs it. It gives false if there is none. */
export function runNextTimer() {
  const timers = getState(TIMERS);
  const heap = timers && slot(timers, HEAP);
  if (!heap || heap.length === 0) return false;
  const timer = heap[0];
  while (uptime() < slot(timer, DUE)) sleepUntil(slot(timer, DUE));
  if (slot(timer, PERIOD) === 0) {
    stopTimer(slot(timer, ID));
  } else {
    setSlot(timer, DUE, uptime() + slot(timer, PERIOD));
    sift(heap, 0, timer);
  }
  apply(slot(timer, CALLBACK), undefined, slot(timer, VALUES));
  return true;
}

const performance = {};
defineMembers(performance, { now: () => uptime() });

defineGlobals({
  setTimeout: (callback, delay, ...values) => startTimer(callback, delay, values, false),
  setInterval: (callback, delay, ...values) => startTimer(callback, delay, values, true),
  clearTimeout: (id) => stopTimer(id),
  clearInterval: (id) => stopTimer(id),
  queueMicrotask(callback) {
    requireFunction(callback);
    enqueueJob(() => callback());
  },
  performance,
});
