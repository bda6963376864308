// UTF-8, as the Encoding Standard has it.

import { FULL, fromCodePoint, unitAt } from "mote:natives";
import { isSurrogate, pointAt } from "./text.js";

const REPLACEMENT = 0xfffd;

/** How many bytes follow the first. */
export function continuationsOf(point) {
  return point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
}

/** Calls `emit` with each byte of as many characters as fit in `room`, and says how many units they were. */
export function encodeUtf8(text, emit, room = Infinity) {
  let index = 0;
  while (index < text.length) {
    let point = unitAt(text, index);
    if (point < 0x80 && (!FULL || room-- > 0)) {
      emit(point);
      index++;
      continue;
    }
    point = pointAt(text, index);
    if (isSurrogate(point)) point = REPLACEMENT;
    let rest = continuationsOf(point);
    if (FULL && (room -= rest + 1) < 0) break;
    index += rest === 3 ? 2 : 1;
    emit(rest === 0 ? point : ((0xff80 >> rest) & 0xff) | (point >> (6 * rest)));
    while (rest-- > 0) emit(0x80 | ((point >> (6 * rest)) & 0x3f));
  }
  return index;
}

/**
 * Gives a function that decodes the next of a stream's pieces. `invalid` gives the text for a bad
 * sequence, or throws.
 */
export function utf8Decoder(invalid = () => "\ufffd") {
  // A character so far, the bytes that it still needs, and the range of the next.
  let point,
    needed = 0,
    least,
    most;
  return (bytes, length, isLast) => {
    let text = "";
    for (let index = 0; index < length || (isLast && needed); index++) {
      const byte = index < length ? bytes[index] : 0;
      if (needed && (byte < least || byte > most)) {
        needed = 0;
        index--;
        text += invalid();
      } else if (needed) {
        point = (point << 6) | (byte & 0x3f);
        least = 0x80;
        most = 0xbf;
        if (--needed === 0) text += fromCodePoint(point);
      } else if (byte < 0xc2 || byte > 0xf4) {
        text += byte < 0x80 ? fromCodePoint(byte) : invalid();
      } else {
        needed = byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : 3;
        point = byte & (0x3f >> needed);
        least = byte === 0xe0 ? 0xa0 : byte === 0xf0 ? 0x90 : 0x80;
        most = byte === 0xed ? 0x9f : byte === 0xf4 ? 0x8f : 0xbf;
      }
    }
    return text;
  };
}
