// Strings and their lone surrogates.

import { skipUnescaped, stringPrototype, substring } from "mote:natives";
import { thisText } from "../builtins/string.js";
import { defineMembers } from "../support/define.js";
import { isSurrogate, pointAt } from "../support/text.js";

/** The length of the text if there is none. */
function nextLoneSurrogate(text, index) {
  while ((index = skipUnescaped(text, index)) < text.length) {
    const point = pointAt(text, index);
    if (isSurrogate(point)) break;
    index += point > 0xffff ? 2 : 1;
  }
  return index;
}

defineMembers(stringPrototype, {
  isWellFormed() {
    const text = thisText(this);
    return nextLoneSurrogate(text, 0) === text.length;
  },
  toWellFormed() {
    const text = thisText(this);
    let result = "";
    for (let start = 0; ;) {
      const end = nextLoneSurrogate(text, start);
      result += substring(text, start, end);
      if (end === text.length) return result;
      result += "\ufffd";
      start = end + 1;
    }
  },
});
