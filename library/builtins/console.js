// The console object.

import { ERRORS, FULL, OUTPUT, append, isObject, writeText } from "mote:natives";
import { defineGlobals, defineTag } from "../support/define.js";
import { CONSOLE, getState } from "../support/state.js";
import { applyDirectives } from "./console/format.js";
import { inspect } from "./console/inspect.js";
import { indentLines, spaces } from "./console/layout.js";
import { plainText } from "./console/primitives.js";

export { inspect };

/** Nothing that could throw may come between a line's first piece and its last. */
export function write(stream, text, isLast) {
  for (let start = 0; start < text.length;) start = writeText(stream, text, start, isLast);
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
export function print(stream, values) {
  const first = convertValues(values);
  const indent = FULL && getState(CONSOLE)?.level;
  if (FULL && indent) {
    for (let index = first; index < values.length; index++) {
      values[index] = indentLines(values[index], indent);
    }
    write(stream, spaces(indent));
  }
  for (let index = first; index < values.length; index++) {
    if (index > first) write(stream, " ");
    write(stream, values[index]);
  }
  write(stream, "\n", true);
}

export function prepend(heading, values) {
  const list = [heading];
  for (let index = 0; index < values.length; index++) append(list, values[index]);
  return list;
}

/** "Heading: message", where the message may still have directives. */
export function headed(heading, values) {
  if (!values.length || typeof values[0] !== "string") return prepend(heading, values);
  values[0] = `${heading}: ${values[0]}`;
  return values;
}

export const console = {
  log: (...values) => print(OUTPUT, values),
  info: (...values) => print(OUTPUT, values),
  debug: (...values) => print(OUTPUT, values),
  warn: (...values) => print(ERRORS, values),
  error: (...values) => print(ERRORS, values),
  assert(condition = false, ...values) {
    if (!condition) print(ERRORS, headed("Assertion failed", values));
  },
};

export const log = console.log;

defineTag(console, "console");
defineGlobals({ console });
