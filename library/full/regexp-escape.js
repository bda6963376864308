// `RegExp.escape`.

import { substring } from "mote:natives";
import { TypeError } from "../builtins/errors.js";
import { RegExp, escapeChar, escapeInHex } from "../builtins/regexp.js";
import { defineMembers } from "../support/define.js";
import { isAlphanumeric, pointAt } from "../support/text.js";

defineMembers(RegExp, {
  escape(text) {
    if (typeof text !== "string") throw new TypeError("RegExp.escape needs a string");
    let result = "";
    for (let index = 0; index < text.length; index++) {
      const point = pointAt(text, index);
      if (point > 0xffff) result += substring(text, index, ++index + 1);
      else if (index === 0 && isAlphanumeric(point)) result += escapeInHex(point);
      else result += escapeChar(text[index]);
    }
    return result;
  },
});
