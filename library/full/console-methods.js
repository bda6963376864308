// The console's groups, counters, timers and other rare methods.

import { ERRORS, OUTPUT, captureTrace, substring, uptime } from "mote:natives";
import { console, headed, prepend, print } from "../builtins/console.js";
import { inspect } from "../builtins/console/inspect.js";
import { frameText } from "../builtins/errors.js";
import { copyProperties } from "../language/literals.js";
import { CONSOLE, getState, setState } from "../support/state.js";

const GROUP_INDENT = 2;

/** The indentation, and the counters and timers, whose labels follow "count " and "time ". */
function consoleState() {
  return getState(CONSOLE) ?? setState(CONSOLE, { __proto__: null, level: 0 });
}

function group(values) {
  if (values.length) print(OUTPUT, values);
  consoleState().level += GROUP_INDENT;
}

function logTime(label, values) {
  const start = consoleState()[`time ${label}`];
  if (start === undefined) return print(ERRORS, [`Warning: No such label '${label}'`]);
  const elapsed = (uptime() - start) * 1000;
  const heading = `${label}: ${(elapsed - (elapsed % 1)) / 1000}ms`;
  print(OUTPUT, prepend(heading, values));
}

copyProperties(console, {
  dirxml: (...values) => print(OUTPUT, values),
  // A board's output is a stream, not a screen.
  clear() {},
  dir(value = undefined, options = undefined) {
    const depth = options?.depth;
    print(OUTPUT, [inspect(value, depth === null ? Infinity : depth)]);
  },
  trace(...values) {
    const trace = captureTrace();
    print(ERRORS, headed("Trace", values));
    for (let frame = 0, line; (line = frameText(trace, frame)); frame++) {
      print(ERRORS, [substring(line, 1, line.length)]);
    }
  },
  group: (...values) => group(values),
  groupCollapsed: (...values) => group(values),
  groupEnd() {
    const state = consoleState();
    if (state.level) state.level -= GROUP_INDENT;
  },
  count(label = "default") {
    const state = consoleState();
    const key = `count ${label}`;
    print(OUTPUT, [`${label}: ${(state[key] = (state[key] ?? 0) + 1)}`]);
  },
  countReset(label = "default") {
    delete consoleState()[`count ${label}`];
  },
  time(label = "default") {
    consoleState()[`time ${label}`] ??= uptime();
  },
  timeLog: (label = "default", ...values) => logTime(label, values),
  timeEnd(label = "default") {
    logTime(label, []);
    delete consoleState()[`time ${label}`];
  },
});
