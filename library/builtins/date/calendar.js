// Between time values and their fields, in the proleptic Gregorian calendar.

import { floor, trunc } from "../math.js";

export const YEAR = 0;
export const MONTH = 1;
export const DATE_OF_MONTH = 2;
export const HOURS = 3;
export const MINUTES = 4;
export const SECONDS = 5;
export const MILLISECONDS = 6;
export const WEEKDAY = 7;

export const MONTH_NAMES = "JanFebMarAprMayJunJulAugSepOctNovDec";

const DAY = 86400000;
const AVERAGE_MONTH = 30.436875;
const LATEST = 8.64e15;
/** From the first of March in the year zero to 1970. */
const DAYS_TO_EPOCH = 719468;

/** The day that a month starts on. The month may lie outside its year. */
function startOfMonth(year, month) {
  // Counting from March puts the leap day last, and gives the months' lengths a period of five.
  const carried = floor((month - 2) / 12);
  const sinceMarch = month - 2 - carried * 12;
  year += carried;
  const leapDays = floor(year / 4) - floor(year / 100) + floor(year / 400);
  return year * 365 + leapDays + floor((sinceMarch * 153 + 2) / 5) - DAYS_TO_EPOCH;
}

/** TimeClip. */
export function clip(time) {
  return time >= -LATEST && time <= LATEST ? trunc(time) + 0 : NaN;
}

/** MakeDate of MakeDay and MakeTime, not yet clipped. It truncates the fields in place. */
export function fromFields(fields) {
  for (let field = YEAR; field < WEEKDAY; field++) fields[field] = trunc(fields[field]);
  const day = startOfMonth(fields[YEAR], fields[MONTH]) + fields[DATE_OF_MONTH] - 1;
  const minutes = fields[HOURS] * 3600000 + fields[MINUTES] * 60000;
  return day * DAY + (minutes + fields[SECONDS] * 1000 + fields[MILLISECONDS]);
}

/** The time is valid. */
export function toFields(time) {
  // Whole numbers alone are exact in single precision too.
  const rest = (((time % DAY) + DAY) % DAY) | 0;
  const day = (time - rest) / DAY;
  let months = floor(day / AVERAGE_MONTH) + 1;
  let start;
  while ((start = startOfMonth(1970, months)) > day) months--;
  const years = floor(months / 12);
  return [
    1970 + years,
    months - years * 12,
    day - start + 1,
    (rest / 3600000) | 0,
    ((rest / 60000) | 0) % 60,
    ((rest / 1000) | 0) % 60,
    rest % 1000,
    ((day % 7) + 11) % 7,
  ];
}
