// Dates as text.

import { substring, unitAt } from "mote:natives";
import { HOURS, MILLISECONDS, MONTH, MONTH_NAMES, WEEKDAY, YEAR, toFields } from "./calendar.js";

// In a pattern, a digit stands for the field of that number, padded. The other codes follow `%`.
export const DATE_PATTERN = "%w %b 2 %y";
export const TIME_PATTERN = "3:4:5 GMT+%z (Coordinated Universal Time)";
export const UTC_PATTERN = "%w, 2 %b %y 3:4:5 GMT";
export const ISO_PATTERN = "%Y-1-2T3:4:5.6Z";
export const LOCALE_DATE_PATTERN = "%m/%2/%0";
export const LOCALE_TIME_PATTERN = "%h:4:5 %pM";

function pad(number, width) {
  let text = `${number < 0 ? -number : number}`;
  while (text.length < width) text = "0" + text;
  return number < 0 ? "-" + text : text;
}

function nameAt(names, index) {
  return substring(names, index * 3, index * 3 + 3);
}

function expand(code, fields) {
  const year = fields[YEAR];
  switch (code) {
    case "w":
      return nameAt("SunMonTueWedThuFriSat", fields[WEEKDAY]);
    case "b":
      return nameAt(MONTH_NAMES, fields[MONTH]);
    case "y":
      return pad(year, 4);
    case "Y":
      return year > 9999 ? "+" + pad(year, 6) : pad(year, year < 0 ? 6 : 4);
    case "m":
      return fields[MONTH] + 1;
    case "h":
      return fields[HOURS] % 12 || 12;
    case "p":
      return fields[HOURS] < 12 ? "A" : "P";
    case "z":
      return "0000";
    default:
      return fields[+code];
  }
}

export function formatTime(time, pattern) {
  if (time !== time) return "Invalid Date";
  const fields = toFields(time);
  let text = "";
  for (let index = 0; index < pattern.length; index++) {
    const field = unitAt(pattern, index) - 48;
    if (pattern[index] === "%") text += expand(pattern[++index], fields);
    else if (field < MONTH || field > MILLISECONDS) text += pattern[index];
    else text += pad(fields[field] + (field === MONTH), field === MILLISECONDS ? 3 : 2);
  }
  return text;
}
