// Timers, `queueMicrotask` and `performance`.

import {
  FULL,
  OBJECT,
  RECORD,
  append,
  apply,
  create,
  isObject,
  setSlot,
  slot,
  uptime,
} from "mote:natives";
import { requireFunction } from "../support/checks.js";
import { defineGlobals, defineMembers } from "../support/define.js";
import { enqueueJob } from "../support/jobs.js";
import { TIMERS, getState, setState } from "../support/state.js";

// The slots of the process's TIMERS: a binary heap with the earliest first, and in full the same by
// id, once any has been cleared.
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
export const LONGEST_DELAY = 2 ** 31 - 1;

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

/** The library's own timers have no period, not even zero, and so no program can clear them. */
export function addTimer(callback, delay, values, period) {
  const timers = getState(TIMERS) ?? setState(TIMERS, create(RECORD, null, [], undefined, 0));
  const heap = slot(timers, HEAP);
  const id = slot(timers, LAST_ID) + 1;
  const timer = create(RECORD, null, uptime() + delay, id, 0, period, callback, values);
  setSlot(timers, LAST_ID, id);
  append(heap, timer);
  sift(heap, heap.length - 1, timer);
  const byId = FULL && slot(timers, BY_ID);
  if (FULL && byId) byId[id] = timer;
  return timer;
}

/** It does nothing to one that has been removed. */
export function removeTimer(timer) {
  const timers = getState(TIMERS);
  const heap = slot(timers, HEAP);
  const position = slot(timer, POSITION);
  if (position >= heap.length || heap[position] !== timer) return;
  const last = heap[heap.length - 1];
  if (--heap.length === 0 && FULL) setSlot(timers, BY_ID, undefined);
  if (FULL) delete slot(timers, BY_ID)?.[slot(timer, ID)];
  if (last !== timer) sift(heap, position, last);
}

function startTimer(callback, delay, values, repeats) {
  requireFunction(callback);
  delay = +delay;
  delay = delay >= 1 && delay <= LONGEST_DELAY ? delay | 0 : 1;
  return slot(addTimer(callback, delay, values, repeats ? delay : 0), ID);
}

/** A chip has few enough timers to search them. */
function findTimer(timers, id) {
  const heap = slot(timers, HEAP);
  if (!FULL) {
    for (let index = 0; index < heap.length; index++) {
      if (slot(heap[index], ID) === +id) return heap[index];
    }
    return undefined;
  }
  if (!slot(timers, BY_ID)) {
    const byId = create(OBJECT, null);
    for (let index = 0; index < heap.length; index++) byId[slot(heap[index], ID)] = heap[index];
    setSlot(timers, BY_ID, byId);
  }
  return slot(timers, BY_ID)[id];
}

function stopTimer(id) {
  const timers = getState(TIMERS);
  const timer = timers && !isObject(id) && findTimer(timers, id);
  if (timer && slot(timer, PERIOD) !== undefined) removeTimer(timer);
}

export function nextTimerDue() {
  const timers = getState(TIMERS);
  const heap = timers && slot(timers, HEAP);
  return heap?.length > 0 ? slot(heap[0], DUE) : undefined;
}

/** Runs the earliest timer if its time has come, and says whether it had. */
export function runDueTimer() {
  const due = nextTimerDue();
  if (due === undefined || uptime() < due) return false;
  const heap = slot(getState(TIMERS), HEAP);
  const timer = heap[0];
  if (!slot(timer, PERIOD)) {
    removeTimer(timer);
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
