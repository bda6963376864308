// mote:supervisor.

import { kill, register } from "mote:process";
import { receiveFirst, requireAmount, startOwned, thrownText } from "mote:supervisor/core";

const LONGEST_TIMER = 2 ** 31 - 1;

function choose(value, what, choices) {
  if (value === undefined) return choices[0];
  if (choices.includes(value)) return value;
  throw new RangeError(`${String(value)} is not a ${what}`);
}

function requireFunction(value, what) {
  if (typeof value === "function") return value;
  throw new TypeError(`${what} must be a function`);
}

function newChild(given, index) {
  return {
    start: requireFunction(given?.start, "A child's start").bind(given),
    name: given.name,
    label: given.name ?? index,
    restart: choose(given.restart, "rule for restarts", ["always", "on-failure", "never"]),
    id: undefined,
    /** While it waits to be started again. */
    timer: undefined,
    startedAt: 0,
    delay: 0,
  };
}

/** Says whether it was running, or about to. */
function stop(child) {
  const wasActive = child.id !== undefined || child.timer !== undefined;
  clearTimeout(child.timer);
  if (child.id !== undefined) kill(child.id);
  child.id = child.timer = undefined;
  return wasActive;
}

/** The promise is fulfilled once no child is left to run, and rejected if they fail too often. */
export function supervise(options) {
  const children = [...options.children].map(newChild);
  const strategy = choose(options.strategy, "strategy", ["one-for-one", "one-for-all"]);
  const maxRestarts = requireAmount(options.maxRestarts ?? 3, "maxRestarts");
  const window = requireAmount(options.window ?? 5000, "window");
  const firstDelay = requireAmount(options.backoff?.initial ?? 0, "backoff.initial");
  const longestDelay = requireAmount(options.backoff?.max ?? 30_000, "backoff.max");
  const { onRestart } = options;
  if (onRestart !== undefined) requireFunction(onRestart, "onRestart");

  const { promise, resolve, reject } = Promise.withResolvers();
  /** Its processes, old ones included, whose ends it has yet to hear of. */
  const monitored = new Map();
  /** The times of the restarts within the window. */
  let restarts = [];
  let isWatching = false;

  function start(child) {
    child.timer = undefined;
    child.startedAt = performance.now();
    child.id = startOwned(child.start);
    monitored.set(child.id, child);
    if (child.name !== undefined) register(child.name, child.id);
  }

  function giveUp(error) {
    children.toReversed().forEach(stop);
    reject(error);
  }

  /** It goes before the program's own receivers, which therefore never see its messages. */
  function watch() {
    if (isWatching) return;
    if (monitored.size === 0) {
      if (!children.some((child) => child.timer)) resolve();
      return;
    }
    isWatching = true;
    receiveFirst(
      (message) => monitored.has(message?.down),
      ({ down, reason }) => {
        const child = monitored.get(down);
        monitored.delete(down);
        isWatching = false;
        if (child.id === down) handleEnd(child, reason);
        watch();
      },
    );
  }

  function handleEnd(child, reason) {
    child.id = undefined;
    if (child.restart === "never" || (child.restart === "on-failure" && reason === "normal"))
      return;
    const now = performance.now();
    restarts = restarts.filter((then) => now - then < window && maxRestarts < Infinity);
    if (restarts.push(now) > maxRestarts) {
      return giveUp(new Error(`Child ${child.label} ended too often: ${reason}`));
    }

    const isSettled = now - child.startedAt >= window;
    const wanted = isSettled || child.delay === 0 ? firstDelay : 2 * child.delay;
    const delay = (child.delay = Math.min(wanted, longestDelay, LONGEST_TIMER));
    const group = strategy === "one-for-all" ? children.toReversed() : [child];
    const due = group.filter((it) => (stop(it) && it.restart !== "never") || it === child);
    // Timers of one delay run in the order that they were made.
    due.reverse().forEach((member) => (member.timer = setTimeout(restart, delay, member)));
    onRestart?.({ name: child.name, reason, delay });
  }

  /** A child that cannot be started has failed again. */
  function restart(child) {
    try {
      start(child);
    } catch (error) {
      stop(child);
      handleEnd(child, thrownText(error));
    }
    watch();
  }

  try {
    children.forEach(start);
  } catch (error) {
    giveUp(error);
  }
  watch();
  return promise;
}
