// Dates as text.

import { FULL, substring, unitAt } from "mote:natives";
import { HOURS, MILLISECONDS, MONTH, MONTH_NAMES, WEEKDAY, YEAR, toFields } from "./calendar.js";

// In a pattern, a digit from 1 to 6 stands for the field of that number, padded. The other codes follow `%`.
export const DATE_PATTERN = "%w %b 2 %y";
export const TIME_PATTERN = "3:4:5 GMT+0000 (Coordinated Universal Time)";
export const UTC_PATTERN = "%w, 2 %b %y 3:4:5 GMT";
export const ISO_PATTERN = "%Y-1-2T3:4:5.6Z";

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
  if (code === "w") return nameAt("SunMonTueWedThuFriSat", fields[WEEKDAY]);
  if (code === "b") return nameAt(MONTH_NAMES, fields[MONTH]);
  if (code === "y") return pad(year, 4);
  if (code === "Y" || !FULL) return year > 9999 ? "+" + pad(year, 6) : pad(year, year < 0 ? 6 : 4);
  if (code === "m") return fields[MONTH] + 1;
  if (code === "h") return fields[HOURS] % 12 || 12;
  if (code === "p") return fields[HOURS] < 12 ? "A" : "P";
  return fields[+code];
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
