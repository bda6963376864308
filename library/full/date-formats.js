// Date.parse. As local time is UTC, one reader serves for the ISO form, the forms that dates are
// written in, and the likes of "12/25/1995 1:30 PM" and "December 25, 1995 13:30 EST".

import { append, changeCase, unitAt } from "mote:natives";
import {
  DATE_OF_MONTH,
  HOURS,
  MILLISECONDS,
  MINUTES,
  MONTH,
  MONTH_NAMES,
  SECONDS,
  YEAR,
  clip,
  fromFields,
} from "../builtins/date/calendar.js";
import { timeReader } from "../builtins/date/parse.js";
import { indexOfText } from "../support/text.js";

const MONTHS = changeCase(MONTH_NAMES, 0, MONTH_NAMES.length, false);
const WORDS = "am pm t  z  ut utcgmtedtestcdtcstmdtmstpdtpst";
const PM = 1;
const T = 2;
const EDT = 7;
const LOWER_CASE = 32;
const MINUTE = 60000;

/** Which of the three-letter names it is, or -1. */
function findName(names, word) {
  const start = indexOfText(names, word, 0);
  return start % 3 ? -1 : start / 3;
}

function fullYear(year) {
  return year + (year < 50 ? 2000 : 1900);
}

function parseTime(source) {
  // With a space at each end, there is always a character before and after.
  const text = ` ${source} `;
  let at = 1;
  const fields = [undefined, undefined, undefined, undefined, 0, 0, 0];
  /** Those that could be a month, a day or a year. */
  const numbers = [];
  let minutesEast;

  const isAtDigit = () => text[at] >= "0" && text[at] <= "9";
  const isAtLetter = () => ((unitAt(text, at) | LOWER_CASE) - 97) >>> 0 < 26;
  const skip = (character) => text[at] === character && ++at;

  function readDigits() {
    let number = isAtDigit() ? 0 : NaN;
    while (isAtDigit()) number = number * 10 + +text[at++];
    return number;
  }

  // Each of these says whether what it read makes sense.

  function readWord() {
    let word = "";
    while (isAtLetter()) word += text[at++];
    word = changeCase(word + "  ", 0, 3, false);
    const month = findName(MONTHS, word);
    const known = findName(WORDS, word);
    if (month >= 0) {
      fields[MONTH] = month + 1;
    } else if (known < 0) {
      // A word before the date, such as the day of the week, does not count.
      return !numbers.length && fields[YEAR] === undefined;
    } else if (known <= PM) {
      if (!(fields[HOURS] <= 12)) return false;
      fields[HOURS] = (fields[HOURS] % 12) + known * 12;
    } else if (known === T) {
      return readTime(readDigits());
    } else {
      minutesEast = known < EDT ? 0 : -60 * (4 + ((known - EDT + 1) >> 1));
    }
    return true;
  }

  function readTime(hours) {
    if (fields[HOURS] !== undefined || !skip(":")) return false;
    fields[HOURS] = hours;
    fields[MINUTES] = readDigits();
    if (skip(":")) fields[SECONDS] = readDigits();
    if (!skip(".")) return true;
    for (let worth = 100; isAtDigit(); worth = (worth / 10) | 0) {
      fields[MILLISECONDS] += text[at++] * worth;
    }
    return text[at - 1] !== ".";
  }

  function readNumber() {
    const start = at;
    const number = readDigits();
    if (text[at] === ":") return readTime(number);
    const isLong = at - start > 2;
    if (!isLong && number <= 31) {
      append(numbers, number);
      return true;
    }
    if (fields[YEAR] !== undefined) return false;
    const isNegative = text[start - 1] === "-" && text[start - 2] === " ";
    fields[YEAR] = isNegative ? -number : isLong ? number : fullYear(number);
    return number || !isNegative;
  }

  function readPunctuation() {
    const character = text[at++];
    if (character === "(") while (at < text.length && text[at++] !== ")");
    if ((character !== "+" && character !== "-") || (minutesEast ?? fields[HOURS]) === undefined) {
      return true;
    }
    const start = at;
    let offset = readDigits();
    if (at - start < 3) offset = offset * 100 + (skip(":") && readDigits());
    const minutes = offset % 100;
    minutesEast = (character === "-" ? -1 : 1) * (((offset - minutes) / 100) * 60 + minutes);
    return offset < 2400 && minutes < 60;
  }

  while (at < text.length) {
    if (!(isAtLetter() ? readWord() : isAtDigit() ? readNumber() : readPunctuation())) return NaN;
  }
  return assemble(fields, numbers, minutesEast ?? 0);
}

/** Gives the loose numbers to the month, the day and the year, whichever are missing, in that order. */
function assemble(fields, numbers, minutesEast) {
  if (!numbers.length && fields[YEAR] === undefined) return NaN;
  let used = 0;
  const take = () => (used < numbers.length ? numbers[used++] : 1);
  const month = fields[MONTH] ?? take();
  const date = (fields[DATE_OF_MONTH] ??= take());
  fields[MONTH] = month - 1;
  fields[YEAR] ??= fullYear(take());
  const hours = (fields[HOURS] ??= 0);
  const isMidnight = hours === 24 && !(fields[MINUTES] + fields[SECONDS] + fields[MILLISECONDS]);
  const isTime = (hours < 24 || isMidnight) && fields[MINUTES] < 60 && fields[SECONDS] < 60;
  if (used < numbers.length || !month || month > 12 || !date || !isTime) return NaN;
  return clip(fromFields(fields) - minutesEast * MINUTE);
}

timeReader.parse = parseTime;
