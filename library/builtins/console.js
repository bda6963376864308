// The console object.

import {
  ERRORS,
  OUTPUT,
  append,
  captureTrace,
  isObject,
  substring,
  uptime,
  writeText,
} from "mote:natives";
import { defineGlobals, defineTag } from "../support/define.js";
import { CONSOLE, getState, setState } from "../support/state.js";
import { applyDirectives } from "./console/format.js";
import { inspect } from "./console/inspect.js";
import { indentLines, spaces } from "./console/layout.js";
import { plainText } from "./console/primitives.js";
import { frameText } from "./errors.js";

export { inspect };

const GROUP_INDENT = 2;

/** Nothing that could throw may come between a line's first piece and its last. */
function write(stream, text, isLast) {
  for (let start = 0; start < text.length;) start = writeText(stream, text, start, isLast);
}

export function writeLine(stream, text) {
  write(stream, text);
  write(stream, "\n", true);
}

/** Turns the values into text where they are, and gives the place of the first that is left. */
function convertValues(values) {
  const first =
    values.length > 1 && typeof values[0] === "string" ? applyDirectives(values) - 1 : 0;
  for (let index = first; index < values.length; index++) {
    const value = values[index];
    if (typeof value !== "string")
      values[index] = isObject(value) ? inspect(value) : plainText(value);
  }
  return first;
}

/** Whatever may throw or log comes first, and then the pieces go out without being joined. */
function print(stream, values) {
  const first = convertValues(values);
  const indent = getState(CONSOLE)?.level;
  for (let index = first; indent && index < values.length; index++) {
    values[index] = indentLines(values[index], indent);
  }
  if (indent) write(stream, spaces(indent));
  for (let index = first; index < values.length; index++) {
    if (index > first) write(stream, " ");
    write(stream, values[index]);
  }
  write(stream, "\n", true);
}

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

function prepend(heading, values) {
  const list = [heading];
  for (let index = 0; index < values.length; index++) append(list, values[index]);
  return list;
}

/** "Heading: message", where the message may still have directives. */
function headed(heading, values) {
  if (!values.length || typeof values[0] !== "string") return prepend(heading, values);
  values[0] = `${heading}: ${values[0]}`;
  return values;
}

export const console = {
  log: (...values) => print(OUTPUT, values),
  info: (...values) => print(OUTPUT, values),
  debug: (...values) => print(OUTPUT, values),
  dirxml: (...values) => print(OUTPUT, values),
  // A board's output is a stream, not a screen.
  clear() {},
  warn: (...values) => print(ERRORS, values),
  error: (...values) => print(ERRORS, values),
  dir(value = undefined, options = undefined) {
    const depth = options?.depth;
    print(OUTPUT, [inspect(value, depth === null ? Infinity : depth)]);
  },
  assert(condition = false, ...values) {
    if (!condition) print(ERRORS, headed("Assertion failed", values));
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
};

export const log = console.log;

defineTag(console, "console");
defineGlobals({ console });
