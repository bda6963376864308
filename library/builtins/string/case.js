// Unicode's default case conversion.

import { FULL, changeCase, isCased, unitAt } from "mote:natives";
import { PIECE, advance, indexOfText, isTrail, pointAt } from "../../support/text.js";

function changeRange(text, start, end, upper) {
  "rare";
  let result = "";
  while (end - start > PIECE) {
    const cut = FULL && isTrail(unitAt(text, start + PIECE)) ? start + PIECE + 1 : start + PIECE;
    result += changeCase(text, start, cut, upper);
    start = cut;
  }
  return result + changeCase(text, start, end, upper);
}

/** Whether a cased letter comes before `index` and none after, leaving aside what is ignorable. */
function endsWord(text, index) {
  "rare";
  let cased;
  for (let before = index - 1; cased === undefined && before >= 0; before--) {
    if (before > 0 && pointAt(text, before - 1) > 0xffff) before--;
    cased = isCased(pointAt(text, before));
  }
  if (!cased) return false;
  cased = undefined;
  while (cased === undefined && (index = advance(text, index, true)) < text.length) {
    cased = isCased(pointAt(text, index));
  }
  return !cased;
}

export function toLowerCase(text) {
  if (!FULL) return changeRange(text, 0, text.length, false);
  let result = "";
  let start = 0;
  for (let sigma; (sigma = indexOfText(text, "Σ", start)) >= 0; start = sigma + 1) {
    result += changeRange(text, start, sigma, false);
    result += endsWord(text, sigma) ? "ς" : "σ";
  }
  return result + changeRange(text, start, text.length, false);
}

export function toUpperCase(text) {
  return changeRange(text, 0, text.length, true);
}
