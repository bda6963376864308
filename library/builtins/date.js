// Date. A chip has no zone database, so local time is UTC. Slot 0 of a DATE is its time value.

import {
  CONFIGURABLE,
  DATE,
  SYMBOL_TO_PRIMITIVE,
  classOf,
  create,
  putOwn,
  setSlot,
  slot,
  unixMillis,
} from "mote:natives";
import { describe, requireClass, requireObject } from "../support/checks.js";
import { ordinaryToPrimitive, toObject, toPrimitive } from "../support/conversions.js";
import {
  defineGlobals,
  defineLength,
  defineMembers,
  knownName,
  linkConstructor,
} from "../support/define.js";
import { prototypeFromConstructor } from "../support/objects.js";
import { viewAsText, viewers } from "./console/views.js";
import { HOURS, WEEKDAY, YEAR, clip, fromFields, toFields } from "./date/calendar.js";
import {
  DATE_PATTERN,
  ISO_PATTERN,
  LOCALE_DATE_PATTERN,
  LOCALE_TIME_PATTERN,
  TIME_PATTERN,
  UTC_PATTERN,
  formatTime,
} from "./date/format.js";
import { parseTime } from "./date/parse.js";
import { RangeError, TypeError } from "./errors.js";
import { trunc } from "./math.js";

const FULL_PATTERN = `${DATE_PATTERN} ${TIME_PATTERN}`;
const FIELD_NAMES = [
  "FullYear",
  "Month",
  "Date",
  "Hours",
  "Minutes",
  "Seconds",
  "Milliseconds",
  "Day",
];

const datePrototype = {};

function timeOf(date) {
  return slot(requireClass(date, DATE), 0);
}

function storeTime(date, time) {
  setSlot(date, 0, time);
  return time;
}

/** MakeFullYear. */
function widenYear(year) {
  year = trunc(year);
  return year >= 0 && year <= 99 ? year + 1900 : year;
}

function timeFromArguments(values) {
  const fields = [NaN, 0, 1, 0, 0, 0, 0];
  for (let field = YEAR; field < WEEKDAY && field < values.length; field++) {
    fields[field] = +values[field];
  }
  fields[YEAR] = widenYear(fields[YEAR]);
  return clip(fromFields(fields));
}

function timeFromValue(value) {
  if (classOf(value) === DATE) return slot(value, 0);
  const primitive = toPrimitive(value, "default");
  return typeof primitive === "string" ? parseTime(primitive) : clip(+primitive);
}

function Date(...values) {
  "own this";
  if (new.target === undefined) return formatTime(unixMillis(), FULL_PATTERN);
  const count = values.length;
  const time =
    count > 1 ? timeFromArguments(values) : count ? timeFromValue(values[0]) : unixMillis();
  return create(DATE, prototypeFromConstructor(new.target, datePrototype), time);
}

function getField(date, field) {
  const time = timeOf(date);
  return time === time ? toFields(time)[field] : NaN;
}

/** A setter takes its own field and the smaller ones, to the end of the date or of the time. */
function fieldsFrom(field) {
  return (field < HOURS ? HOURS : WEEKDAY) - field;
}

function setFields(date, time, first, values) {
  const fields = toFields(time || 0);
  fields[first] = NaN;
  for (let index = 0; index < values.length && index < fieldsFrom(first); index++) {
    fields[first + index] = +values[index];
  }
  return time === time || first === YEAR ? storeTime(date, clip(fromFields(fields))) : NaN;
}

function defineField(field, getter, setter) {
  defineMembers(datePrototype, {
    [knownName(getter)]() {
      return getField(this, field);
    },
  });
  if (field === WEEKDAY) return;
  defineMembers(datePrototype, {
    [knownName(setter)](...values) {
      return setFields(this, timeOf(this), field, values);
    },
  });
  defineLength(datePrototype[setter], fieldsFrom(field));
}

function defineFormat(name, pattern) {
  defineMembers(datePrototype, {
    [name]() {
      return formatTime(timeOf(this), pattern);
    },
  });
}

linkConstructor(Date, datePrototype);
defineGlobals({ Date });

defineMembers(Date, {
  now: () => unixMillis(),
  parse: (text) => parseTime(`${text}`),
  UTC: (...values) => timeFromArguments(values),
});
defineLength(Date, WEEKDAY);
defineLength(Date.UTC, WEEKDAY);

defineFormat("toString", FULL_PATTERN);
defineFormat("toDateString", DATE_PATTERN);
defineFormat("toTimeString", TIME_PATTERN);
defineFormat("toUTCString", UTC_PATTERN);
defineFormat("toLocaleString", `${LOCALE_DATE_PATTERN}, ${LOCALE_TIME_PATTERN}`);
defineFormat("toLocaleDateString", LOCALE_DATE_PATTERN);
defineFormat("toLocaleTimeString", LOCALE_TIME_PATTERN);

for (let field = YEAR; field <= WEEKDAY; field++) {
  const name = FIELD_NAMES[field];
  defineField(field, `get${name}`, `set${name}`);
  defineField(field, `getUTC${name}`, `setUTC${name}`);
}

defineMembers(datePrototype, {
  toGMTString: datePrototype.toUTCString,
  toISOString() {
    const time = timeOf(this);
    if (time !== time) throw new RangeError("Invalid time value");
    return formatTime(time, ISO_PATTERN);
  },
  toJSON(_key) {
    const object = toObject(this);
    const time = toPrimitive(object, "number");
    return typeof time === "number" && time - time !== 0 ? null : object.toISOString();
  },
  valueOf() {
    return timeOf(this);
  },
  getTime() {
    return timeOf(this);
  },
  setTime(time) {
    return storeTime(requireClass(this, DATE), clip(+time));
  },
  getTimezoneOffset() {
    const time = timeOf(this);
    return time - time;
  },
  getYear() {
    return getField(this, YEAR) - 1900;
  },
  setYear(year) {
    return setFields(this, timeOf(this), YEAR, [widenYear(+year)]);
  },
  [SYMBOL_TO_PRIMITIVE](hint) {
    requireObject(this);
    if (hint === "number") return ordinaryToPrimitive(this, hint);
    if (hint === "string" || hint === "default") return ordinaryToPrimitive(this, "string");
    throw new TypeError(`Invalid hint: ${describe(hint)}`);
  },
});
putOwn(datePrototype, SYMBOL_TO_PRIMITIVE, CONFIGURABLE, datePrototype[SYMBOL_TO_PRIMITIVE]);

viewers[DATE] = (date, view) => viewAsText(view, "Date", formatTime(slot(date, 0), ISO_PATTERN));
