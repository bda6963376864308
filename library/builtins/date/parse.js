// Date.parse, for the ISO form.

import { unitAt } from "mote:natives";
import { lacks } from "../../support/lacks.js";
import { HOURS, MILLISECONDS, MINUTES, MONTH, SECONDS, clip, fromFields } from "./calendar.js";

const MINUTE = 60000;
/** What comes before each field from the month to the seconds, and the most that it may be. */
const MARKS = " --T::";
const LIMITS = " \x0c\x1f\x18\x3b\x3b";

function parseIso(text) {
  let at = 0;
  const skip = (character) => text[at] === character && ++at;
  const isAtDigit = () => text[at] >= "0" && text[at] <= "9";
  const refuse = () => lacks("date format but ISO 8601");

  function readDigits(count) {
    let number = 0;
    while (count-- > 0) number = number * 10 + (isAtDigit() ? +text[at++] : refuse());
    return number;
  }

  // Text without a digit is no date in any format.
  while (at < text.length && !isAtDigit()) at++;
  if (at === text.length) return NaN;
  at = 0;
  const year = skip("-") ? -readDigits(6) || NaN : readDigits(skip("+") ? 6 : 4);
  const fields = [year, 1, 1, 0, 0, 0, 0];
  let isValid = true;
  for (let field = MONTH; field < MILLISECONDS; field++) {
    if (skip(MARKS[field]) || (field === HOURS && skip(" "))) fields[field] = readDigits(2);
    if (fields[field] > unitAt(LIMITS, field) || (field < HOURS && !fields[field])) isValid = false;
  }
  if (skip(".")) {
    for (let worth = 100; isAtDigit(); worth = (worth / 10) | 0) {
      fields[MILLISECONDS] += text[at++] * worth;
    }
  }
  const sign = skip("+") ? 1 : skip("-") ? -1 : 0;
  const hoursEast = sign && readDigits(2);
  skip(sign ? ":" : "Z");
  const minutesEast = sign && readDigits(2);
  if (at < text.length) refuse();
  const isLate = fields[HOURS] === 24 && fields[MINUTES] + fields[SECONDS] + fields[MILLISECONDS];
  if (!isValid || isLate || hoursEast > 23 || minutesEast > 59) return NaN;
  fields[MONTH]--;
  return clip(fromFields(fields) - sign * (hoursEast * 60 + minutesEast) * MINUTE);
}

/** The full profile replaces this as it is set up. */
export const timeReader = { parse: parseIso };
