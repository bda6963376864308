// `RegExp.$1` and the like. Keeping the last match would keep its text alive, so each is defined
// only when a file that spells it out starts to run.

import {
  ACCESSOR,
  CONFIGURABLE,
  FULL,
  isExtensible,
  isPristine,
  putOwn,
  substring,
} from "mote:natives";
import { lacks } from "../../support/lacks.js";
import { RegExp } from "../regexp.js";

const TEXT = 0;
const SPANS = 1;
const INPUT = 2;

/** Matches are kept once this is no longer pristine. The engine's shortcuts then stand aside. */
export const lastMatch = ["", [0, 0], ""];

export function keepMatch(text, spans) {
  if (isPristine(lastMatch)) return;
  lastMatch[TEXT] = lastMatch[INPUT] = text;
  lastMatch[SPANS] = spans;
}

function readProperty(name) {
  if (name === "$_" || name === "input") return lastMatch[INPUT];
  const text = lastMatch[TEXT];
  const spans = lastMatch[SPANS];
  if (name === "$`" || name === "leftContext") return substring(text, 0, spans[0]);
  if (name === "$'" || name === "rightContext") return substring(text, spans[1], text.length);
  const at = name === "$+" || name === "lastParen" ? spans.length - 2 || 2 : 2 * name[1] || 0;
  return at < spans.length && spans[at] >= 0 ? substring(text, spans[at], spans[at + 1]) : "";
}

function setInput(text) {
  lastMatch[INPUT] = `${text}`;
}

export function defineMatchProperty(name) {
  if (!isExtensible(RegExp)) return;
  if (!FULL) return putOwn(RegExp, name, ACCESSOR | CONFIGURABLE, () => lacks(`RegExp.${name}`));
  const setter = name === "$_" || name === "input" ? setInput : undefined;
  putOwn(RegExp, name, ACCESSOR | CONFIGURABLE, () => readProperty(name), setter);
  if (isPristine(lastMatch)) setInput("");
}
