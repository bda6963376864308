// Base64, `atob` and `btoa`.

import { fromCodePoint, unitAt } from "mote:natives";
import { defineGlobals } from "../../support/define.js";
import { indexOfText } from "../../support/text.js";
import { namedError } from "../errors.js";

export const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
export const ASCII_SPACES = " \t\n\f\r";

export function encodeBase64(length, byteAt, digits, padding) {
  let text = "";
  for (let start = 0; start < length; start += 3) {
    let bits = 0;
    for (let at = start; at < start + 3; at++) bits = (bits << 8) | (at < length ? byteAt(at) : 0);
    for (let digit = 0; digit < 4; digit++) {
      text += start + digit > length ? padding : digits[(bits >> (18 - 6 * digit)) & 63];
    }
  }
  return text;
}

function refuseCharacter() {
  throw namedError("InvalidCharacterError", "Invalid character");
}

defineGlobals({
  atob(text) {
    text = `${text}`;
    let result = "";
    let bits = 0,
      count = 0,
      padding = 0;
    for (let at = 0; at < text.length; at++) {
      const digit = indexOfText(BASE64, text[at], 0);
      if (digit >= 0 && !padding) {
        bits = (bits << 6) | digit;
        count = (count + 1) & 3;
        // Each digit of a group but the first completes a byte.
        if (count !== 1) result += fromCodePoint((bits >> ((-2 * count) & 6)) & 0xff);
      } else if (text[at] === "=") padding++;
      else if (indexOfText(ASCII_SPACES, text[at], 0) < 0) refuseCharacter();
    }
    if (count === 1 || (padding && (!count || count + padding !== 4))) refuseCharacter();
    return result;
  },
  btoa(text) {
    text = `${text}`;
    const byteAt = (at) => (unitAt(text, at) > 0xff ? refuseCharacter() : unitAt(text, at));
    return encodeBase64(text.length, byteAt, BASE64, "=");
  },
});
