// ArrayBuffer. Its slots are its bytes and how many there are.

import {
  ARRAY_BUFFER,
  DATA_VIEW,
  UINT8_ARRAY,
  append,
  classOf,
  copyBytes,
  create,
  newBytes,
  slot,
} from "mote:natives";
import { requireClass, requireNew } from "../../support/checks.js";
import { toIndex, toPosition } from "../../support/conversions.js";
import { defineGlobals, defineMembers, defineTag, linkConstructor } from "../../support/define.js";
import {
  defineSpecies,
  isTypedArray,
  prototypeFromConstructor,
  speciesConstructor,
} from "../../support/objects.js";
import { LOWER_HEX, writeHex } from "../../support/text.js";
import { counted } from "../console/primitives.js";
import { MOST_ITEMS, viewers } from "../console/views.js";
import { RangeError, TypeError } from "../errors.js";

/** The largest heap object, of 2^25 - 1 words. */
const MOST_BYTES = 2 ** 27 - 4;

// The slots of a typed array or a DataView, whose elements are bytes.
export const BUFFER = 0;
export const OFFSET = 1;
export const LENGTH = 2;

const arrayBufferPrototype = {};

function bytesOf(buffer) {
  return slot(buffer, 0);
}

export function byteLengthOf(buffer) {
  return slot(buffer, 1);
}

export function newBuffer(length, prototype = arrayBufferPrototype) {
  if (length > MOST_BYTES) throw new RangeError("Array buffer allocation failed");
  return create(ARRAY_BUFFER, prototype, newBytes(length), length);
}

/** A typed array or a DataView. The engine reads the two counts as integers, never as doubles. */
export function newView(kind, prototype, buffer, offset, length) {
  return create(kind, prototype, buffer, offset | 0, length | 0);
}

/** The ranges may overlap. */
export function copyRange(target, to, source, from, count) {
  while (count > 0) {
    const done = copyBytes(bytesOf(target), to, bytesOf(source), from, count);
    count -= done;
    if (to > from) continue;
    to += done;
    from += done;
  }
}

export function refuseOffset() {
  throw new RangeError("Offset is out of bounds");
}

export function requireWithin(end, length) {
  if (end > length) refuseOffset();
}

function ArrayBuffer(length) {
  "own this";
  requireNew(new.target, "ArrayBuffer");
  return newBuffer(toIndex(length), prototypeFromConstructor(new.target, arrayBufferPrototype));
}

linkConstructor(ArrayBuffer, arrayBufferPrototype);
defineSpecies(ArrayBuffer);
defineTag(arrayBufferPrototype, "ArrayBuffer");
defineGlobals({ ArrayBuffer });

defineMembers(ArrayBuffer, {
  isView: (value) => isTypedArray(value) || classOf(value) === DATA_VIEW,
});

defineMembers(arrayBufferPrototype, {
  get byteLength() {
    return byteLengthOf(requireClass(this, ARRAY_BUFFER));
  },
  slice(start, end) {
    const length = byteLengthOf(requireClass(this, ARRAY_BUFFER));
    const from = toPosition(start, length, 0);
    const to = toPosition(end, length, length);
    const count = to > from ? to - from : 0;
    const copy = new (speciesConstructor(this, ArrayBuffer))(count);
    if (byteLengthOf(requireClass(copy, ARRAY_BUFFER)) < count || copy === this) {
      throw new TypeError("The species constructor must make a new buffer that is long enough");
    }
    copyRange(copy, 0, this, from, count);
    return copy;
  },
});

viewers[ARRAY_BUFFER] = (buffer, view) => {
  view.entries = (pieces) => {
    const length = byteLengthOf(buffer);
    const bytes = newView(UINT8_ARRAY, null, buffer, 0, length);
    let text = "";
    for (let at = 0; at < length && at < MOST_ITEMS; at++) {
      text += (at ? " " : "") + writeHex(bytes[at], 2, LOWER_HEX);
    }
    if (length > MOST_ITEMS) text += ` ... ${counted(length - MOST_ITEMS, "more byte")}`;
    append(pieces, `[Uint8Contents]: <${text}>`);
    append(pieces, `byteLength: ${length}`);
  };
};
