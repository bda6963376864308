// Running a pattern once.

import {
  FULL,
  OBJECT,
  append,
  call,
  create,
  createProperty,
  groupName,
  hasGroupNames,
  isObject,
  matchPattern,
  plainProgram,
  slot,
  substring,
  unitAt,
} from "mote:natives";
import { requireObject } from "../../support/checks.js";
import { toLength } from "../../support/conversions.js";
import { defineMembers } from "../../support/define.js";
import { lacks } from "../../support/lacks.js";
import { GLOBAL, HAS_INDICES, PROGRAM, STICKY, regExpPrototype, requireRegExp } from "../regexp.js";
import { keepMatch } from "./last-match.js";

/** The spans of the first match at or after `from`, or null. */
export function findSpans(program, text, from) {
  do from = matchPattern(program, text, from);
  while (from !== null && !isObject(from));
  if (FULL && from !== null) keepMatch(text, from);
  return from;
}

export function capturesOf(text, spans) {
  const captures = [];
  for (let index = 0; index < spans.length; index += 2) {
    const start = spans[index];
    append(captures, start < 0 ? undefined : substring(text, start, spans[index + 1]));
  }
  return captures;
}

/** Gives each group's name its value. Of groups that share a name, at most one has any. */
export function groupsOf(program, values) {
  if (!hasGroupNames(program)) return undefined;
  const groups = create(OBJECT, null);
  for (let group = 1; group < values.length; group++) {
    const name = groupName(program, group);
    if (name !== undefined) groups[name] ??= values[group];
  }
  return groups;
}

/** The part of RegExpBuiltinExec that reads and moves `lastIndex`. */
export function step(regExp, text) {
  const lastIndex = toLength(regExp.lastIndex);
  const program = slot(regExp, PROGRAM);
  if ((unitAt(program, 0) & (GLOBAL | STICKY)) === 0) return findSpans(program, text, 0);
  const spans = lastIndex > text.length ? null : findSpans(program, text, lastIndex);
  regExp.lastIndex = spans === null ? 0 : spans[1];
  return spans;
}

function describeMatch(match, index, input, groups) {
  createProperty(match, "index", index);
  createProperty(match, "input", input);
  createProperty(match, "groups", groups);
}

export const modelMatch = [];
describeMatch(modelMatch, 0, "", undefined);

function builtinExec(regExp, text) {
  const spans = step(requireRegExp(regExp), text);
  if (spans === null) return null;
  const program = slot(regExp, PROGRAM);
  const match = capturesOf(text, spans);
  describeMatch(match, spans[0], text, groupsOf(program, match));
  if (unitAt(program, 0) & HAS_INDICES) {
    if (!FULL) return lacks("match indices");
    const indices = [];
    for (let index = 0; index < spans.length; index += 2) {
      append(indices, spans[index] < 0 ? undefined : [spans[index], spans[index + 1]]);
    }
    createProperty(indices, "groups", groupsOf(program, indices));
    createProperty(match, "indices", indices);
  }
  return match;
}

/** RegExpExec. */
export function exec(regExp, text) {
  const method = regExp.exec;
  if (typeof method !== "function") return builtinExec(regExp, text);
  const match = call(method, regExp, text);
  return match === null ? match : requireObject(match);
}

defineMembers(regExpPrototype, {
  exec(text) {
    "shortcut exec";
    return builtinExec(requireRegExp(this), `${text}`);
  },
  test(text) {
    "shortcut test";
    requireObject(this);
    text = `${text}`;
    return (FULL && plainProgram(this) ? step(this, text) : exec(this, text)) !== null;
  },
});

const EXEC = regExpPrototype.exec;

/** Its program, if searching with that does all that `exec` would. Lean has no other way to search. */
export function directProgram(regExp) {
  if (FULL) return plainProgram(regExp);
  return regExp.exec === EXEC ? slot(requireRegExp(regExp), PROGRAM) : lacks("custom RegExp exec");
}
