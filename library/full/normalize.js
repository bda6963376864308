// Unicode normalisation (UAX #15).

import {
  append,
  composePair,
  decomposePoint,
  fromCodePoint,
  stringPrototype,
  substring,
  unitAt,
} from "mote:natives";
import { RangeError } from "../builtins/errors.js";
import { thisText } from "../builtins/string.js";
import { defineMembers } from "../support/define.js";
import { pointAt } from "../support/text.js";

/** No character before this combines with the one before it. */
export const FIRST_MARK = 0x300;
/** Above every combining class. */
const NO_CLASS = 256;

export function normalize(text, compatible, composes) {
  const firstToChange = compatible ? 0xa0 : composes ? FIRST_MARK : 0xc0;
  let start = 0;
  while (start < text.length && unitAt(text, start) < firstToChange) start++;
  if (start === text.length) return text;
  if (start > 0) start--;

  let result = substring(text, 0, start);
  // The last starter, or -1, and the marks since, each as `point << 8 | class`.
  let starter = -1;
  const marks = [];

  function absorbs(point) {
    const composite =
      composes && starter >= 0 && point >= FIRST_MARK && composePair(starter, point);
    if (composite) starter = composite;
    return composite;
  }

  /** Takes the marks a class at a time, and gives those that the starter leaves. */
  function takeMarks() {
    let left = "";
    for (let wanted = 0, next; wanted < NO_CLASS; wanted = next) {
      let blocked = false;
      next = NO_CLASS;
      for (let index = 0; index < marks.length; index++) {
        const mark = marks[index] >> 8;
        const rank = marks[index] & 0xff;
        if (rank > wanted && rank < next) next = rank;
        if (rank === wanted && (blocked ||= !absorbs(mark))) left += fromCodePoint(mark);
      }
    }
    marks.length = 0;
    return left;
  }

  function addStarter(point) {
    const left = marks.length > 0 ? takeMarks() : "";
    if (left === "" && absorbs(point)) return;
    if (starter >= 0) result += fromCodePoint(starter);
    result += left;
    starter = point;
  }

  function add(part, index) {
    while (index < part.length) {
      const point = pointAt(part, index);
      index += point > 0xffff ? 2 : 1;
      const found = point < 0xa0 ? 0 : decomposePoint(point, compatible);
      if (found === 0) addStarter(point);
      else if (typeof found === "string") add(found, 0);
      else append(marks, (point << 8) | found);
    }
  }

  add(text, start);
  addStarter(-1);
  return result;
}

defineMembers(stringPrototype, {
  normalize(form = "NFC") {
    const text = thisText(this);
    form = `${form}`;
    const compatible = form === "NFKC" || form === "NFKD";
    if (!compatible && form !== "NFC" && form !== "NFD") {
      throw new RangeError("The normalization form should be one of NFC, NFD, NFKC, NFKD");
    }
    return normalize(text, compatible, form === "NFC" || form === "NFKC");
  },
});
