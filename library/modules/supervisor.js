// mote:supervisor.

import {
  HOLE,
  MAP,
  TIE_MONITOR,
  TIE_OWN,
  append,
  call,
  create,
  entryCount,
  getEntry,
  isObject,
  killProcess,
  putEntry,
  removeEntry,
  setTie,
  uptime,
} from "mote:natives";
import { Error, rangeError, typeError } from "../builtins/errors.js";
import {
  PENDING,
  awaitValue,
  newPromise,
  promiseState,
  rejectPromise,
  resolvePromise,
} from "../builtins/promise.js";
import { addTimer, removeTimer } from "../builtins/timers.js";
import { requireFunction } from "../support/checks.js";
import { iterableToList } from "../support/iterate.js";
import { awaitMessage } from "../support/mailbox.js";
import { thrownText } from "../support/thrown.js";
import { register, requireAmount, requireId, tie } from "./process.js";

function choose(value, what, first, second, third = second) {
  if (value === undefined) return first;
  if (value === first || value === second || value === third) return value;
  throw rangeError("% is not a %", value, what);
}

function newChild(given, index) {
  if (!isObject(given)) throw typeError("% is not a child's description", given);
  return {
    given,
    name: given.name,
    label: given.name ?? index,
    start: requireFunction(given.start),
    restart: choose(given.restart, "rule for restarts", "always", "on-failure", "never"),
    id: undefined,
    /** While it waits to be started again. */
    timer: undefined,
    startedAt: 0,
    delay: 0,
  };
}

/** The promise is fulfilled once no child is left to run, and rejected if they fail too often. */
export function supervise(options) {
  const children = iterableToList(options?.children);
  for (let index = 0; index < children.length; index++) {
    children[index] = newChild(children[index], index);
  }
  const supervisor = {
    children,
    isForAll: choose(options.strategy, "strategy", "one-for-one", "one-for-all") === "one-for-all",
    maxRestarts: requireAmount(options.maxRestarts ?? 3, "maxRestarts"),
    window: requireAmount(options.window ?? 5000, "window"),
    firstDelay: requireAmount(options.backoff?.initial ?? 0, "backoff.initial"),
    longestDelay: requireAmount(options.backoff?.max ?? 30_000, "backoff.max"),
    onRestart: options.onRestart === undefined ? undefined : requireFunction(options.onRestart),
    /** The times of the restarts within the window. */
    restarts: [],
    /** Its processes, old ones included, whose ends it has yet to hear of. */
    monitored: create(MAP, null, undefined),
    isWatching: false,
    promise: newPromise(),
  };
  try {
    for (let index = 0; index < children.length; index++) start(supervisor, children[index]);
  } catch (error) {
    giveUp(supervisor, error);
  }
  watch(supervisor);
  return supervisor.promise;
}

function start(supervisor, child) {
  child.timer = undefined;
  child.startedAt = uptime();
  // This process may be killed before `start` returns, and must not leave an orphan.
  setTie(undefined, TIE_OWN, true);
  try {
    child.id = requireId(call(child.start, child.given));
  } finally {
    setTie(undefined, TIE_OWN, false);
  }
  tie(child.id, TIE_OWN);
  tie(child.id, TIE_MONITOR);
  putEntry(supervisor.monitored, child.id, child);
  if (child.name !== undefined) register(child.name, child.id);
}

/** Says whether it was running, or about to. */
function stop(child) {
  const wasActive = child.id !== undefined || child.timer !== undefined;
  if (child.timer) removeTimer(child.timer);
  if (child.id !== undefined) killProcess(child.id);
  child.id = child.timer = undefined;
  return wasActive;
}

function giveUp(supervisor, error) {
  const children = supervisor.children;
  for (let index = children.length - 1; index >= 0; index--) stop(children[index]);
  rejectPromise(supervisor.promise, error);
}

/** It goes before the program's own receivers, which therefore never see its messages. */
function watch(supervisor) {
  const { monitored, children, promise } = supervisor;
  if (supervisor.isWatching) return;
  if (entryCount(monitored) === 0) {
    for (let index = 0; index < children.length; index++) if (children[index].timer) return;
    if (promiseState(promise) === PENDING) resolvePromise(promise, undefined);
    return;
  }
  supervisor.isWatching = true;
  const isOwn = (message) => getEntry(monitored, message?.down) !== HOLE;
  awaitValue(awaitMessage(isOwn, undefined, true), ({ down, reason }) => {
    const child = getEntry(monitored, down);
    removeEntry(monitored, down);
    supervisor.isWatching = false;
    if (child.id === down) handleEnd(supervisor, child, reason);
    watch(supervisor);
  });
}

function handleEnd(supervisor, child, reason) {
  child.id = undefined;
  if (child.restart === "never" || (child.restart === "on-failure" && reason === "normal")) return;
  const now = uptime();
  const recent = [now];
  for (let index = 0; index < supervisor.restarts.length; index++) {
    const then = supervisor.restarts[index];
    if (now - then < supervisor.window && supervisor.maxRestarts < Infinity) append(recent, then);
  }
  supervisor.restarts = recent;
  if (recent.length > supervisor.maxRestarts) {
    return giveUp(supervisor, new Error(`Child ${child.label} ended too often: ${reason}`));
  }

  const isSettled = now - child.startedAt >= supervisor.window;
  const delay = isSettled || child.delay === 0 ? supervisor.firstDelay : 2 * child.delay;
  child.delay = delay < supervisor.longestDelay ? delay : supervisor.longestDelay;
  const group = supervisor.isForAll ? supervisor.children : [child];
  const due = [];
  for (let index = group.length - 1; index >= 0; index--) {
    const member = group[index];
    if ((stop(member) && member.restart !== "never") || member === child) append(due, member);
  }
  // Timers of one delay run in the order that they were made.
  for (let index = due.length - 1; index >= 0; index--) {
    due[index].timer = addTimer(restart, child.delay, [supervisor, due[index]]);
  }
  if (supervisor.onRestart) {
    call(supervisor.onRestart, undefined, { name: child.name, reason, delay: child.delay });
  }
}

/** A child that cannot be started has failed again. */
function restart(supervisor, child) {
  try {
    start(supervisor, child);
  } catch (error) {
    stop(child);
    handleEnd(supervisor, child, thrownText(error));
  }
  watch(supervisor);
}
