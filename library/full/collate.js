// A localeCompare that orders by letter, then by accent, then by case, in no particular language.

import { fromCodePoint, stringPrototype, substring, unitAt } from "mote:natives";
import { thisText } from "../builtins/string.js";
import { toLowerCase } from "../builtins/string/case.js";
import { defineMembers } from "../support/define.js";
import { FIRST_MARK, normalize } from "./normalize.js";

const LAST_ACCENT = 0x36f;

function withoutAccents(text) {
  let result = "";
  let copied = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = unitAt(text, index);
    if (unit < FIRST_MARK || unit > LAST_ACCENT) continue;
    result += substring(text, copied, index);
    copied = index + 1;
  }
  return result + substring(text, copied, text.length);
}

/** Puts each number's length before it, so that numbers sort as text does. */
function withLengths(text) {
  let result = "";
  for (let index = 0; index < text.length;) {
    let digits = "";
    const start = index;
    for (; index < text.length && text[index] >= "0" && text[index] <= "9"; index++) {
      if (digits || text[index] !== "0") digits += text[index];
    }
    result += index > start ? `0${fromCodePoint(digits.length & 0xffff)}${digits}` : text[index++];
  }
  return result;
}

function order(left, right, isNumeric) {
  if (isNumeric) return order(withLengths(left), withLengths(right));
  return left < right ? -1 : left === right ? 0 : 1;
}

defineMembers(stringPrototype, {
  localeCompare(other, _locales = undefined, options = undefined) {
    const text = normalize(thisText(this), false, false);
    other = normalize(`${other}`, false, false);
    const isNumeric = options?.numeric;
    const sensitivity = options?.sensitivity;
    const small = toLowerCase(text);
    const otherSmall = toLowerCase(other);
    const byLetter = order(withoutAccents(small), withoutAccents(otherSmall), isNumeric);
    if (byLetter || sensitivity === "base") return byLetter;
    // Capitals have the lower code points, and yet go last.
    if (sensitivity === "case")
      return order(withoutAccents(other), withoutAccents(text), isNumeric);
    const byAccent = order(small, otherSmall, isNumeric);
    return byAccent || sensitivity === "accent" ? byAccent : order(other, text, isNumeric);
  },
});
