// Decoding base64, with the options of `Uint8Array.fromBase64`.

import { SyntaxError } from "../builtins/errors.js";
import { ASCII_SPACES } from "../builtins/web/base64.js";
import { indexOfText } from "../support/text.js";

/** FromBase64. It calls `emit` with at most `room` bytes, and says how many units it read. */
export function decodeBase64(text, digits, lastChunk, room, emit) {
  const length = text.length;
  let read = 0,
    bits = 0,
    count = 0,
    padding = 0;
  const flush = () => {
    for (let byte = 1; byte < count; byte++) emit((bits >> (6 * count - 8 * byte)) & 0xff);
    room -= 3;
    bits = count = 0;
  };
  for (let at = 0; at < length; at++) {
    if (room <= 0) return read;
    const digit = indexOfText(digits, text[at], 0);
    if (digit >= 0 && !padding) {
      if (count > room) return read;
      bits = (bits << 6) | digit;
      if (++count < 4) continue;
      flush();
      read = at + 1;
    } else if (indexOfText(ASCII_SPACES, text[at], 0) < 0) {
      if (text[at] !== "=" || count < 2 || count + ++padding > 4) refuseBase64();
    }
  }
  if (count === 0) return length;
  if (count + padding < 4) {
    if (lastChunk === "stop-before-partial") return read;
    if (lastChunk === "strict" || padding || count === 1) refuseBase64();
  }
  if (lastChunk === "strict" && bits & (count === 2 ? 15 : 3)) refuseBase64();
  flush();
  return length;
}

function refuseBase64() {
  throw new SyntaxError("Invalid base64");
}
