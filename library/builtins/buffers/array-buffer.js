// ArrayBuffer. crates/js/src/object/typed.rs says what the engine reads of its slots.

import {
  ARRAY_BUFFER,
  DATA_VIEW,
  UINT8_ARRAY,
  append,
  classOf,
  copyBytes,
  create,
  isObject,
  newBytes,
  setSlot,
  slot,
  viewLength,
} from "mote:natives";
import { requireClass, requireNew } from "../../support/checks.js";
import { clamp, toIndex, toPosition } from "../../support/conversions.js";
import { defineGlobals, defineMembers, defineTag, linkConstructor } from "../../support/define.js";
import {
  defineSpecies,
  isResizable,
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

/** As a view's length, it follows the buffer's. */
export const TRACKING = -1;

// A buffer's slots. Only a resizable one has the last two, and its bytes beyond its length are zero.
const BYTES_OR_MOST = 0;
const BYTE_LENGTH = 1;
const RESIZABLE_BYTES = 2;
const CAPACITY = 3;
const DETACHED = -1;

export const arrayBufferPrototype = {};

export function bytesOf(buffer) {
  const first = slot(buffer, BYTES_OR_MOST);
  return typeof first === "number" ? slot(buffer, RESIZABLE_BYTES) : first;
}

/** Zero if it is detached. */
function currentByteLength(buffer) {
  return clamp(slot(requireClass(buffer, ARRAY_BUFFER), BYTE_LENGTH), 0, MOST_BYTES);
}

export function byteLengthOf(buffer) {
  const length = slot(requireClass(buffer, ARRAY_BUFFER), BYTE_LENGTH);
  if (length === DETACHED) throw new TypeError("The ArrayBuffer is detached");
  return length;
}

function requireAtMost(length, most) {
  if (length > most) throw new RangeError("Invalid array buffer length");
}

/** With `most`, it is resizable, and takes only the memory that its length needs. */
export function newBuffer(length, prototype = arrayBufferPrototype, most) {
  if ((most ?? length) > MOST_BYTES) throw new RangeError("Array buffer allocation failed");
  if (most === undefined) return create(ARRAY_BUFFER, prototype, newBytes(length), length | 0);
  requireAtMost(length, most);
  return create(ARRAY_BUFFER, prototype, most | 0, length | 0, newBytes(length), length);
}

/** A new buffer with as much of this one's contents as fits. */
function copyOf(buffer, length, most) {
  const copy = newBuffer(length, arrayBufferPrototype, most);
  copyRange(copy, 0, buffer, 0, clamp(byteLengthOf(buffer), 0, length));
  return copy;
}

/** ArrayBufferCopyAndDetach. */
export function transfer(buffer, newLength, staysResizable) {
  const wasResizable = isResizable(requireClass(buffer, ARRAY_BUFFER));
  const length = newLength === undefined ? byteLengthOf(buffer) : toIndex(newLength);
  const most = wasResizable && staysResizable ? slot(buffer, BYTES_OR_MOST) : undefined;
  const result =
    length === byteLengthOf(buffer) && !wasResizable
      ? create(ARRAY_BUFFER, arrayBufferPrototype, bytesOf(buffer), length | 0)
      : copyOf(buffer, length, most);
  setSlot(buffer, BYTE_LENGTH, DETACHED);
  setSlot(buffer, wasResizable ? RESIZABLE_BYTES : BYTES_OR_MOST, DETACHED);
  return result;
}

/** A typed array or a DataView. The engine reads the two counts as integers, never as doubles. */
export function newView(kind, prototype, buffer, offset, length) {
  return create(kind, prototype, buffer, offset | 0, length | 0);
}

/** Zero if the view is out of bounds. */
export function currentLength(view) {
  return clamp(viewLength(view), 0, MOST_BYTES);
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

function ArrayBuffer(length, options = undefined) {
  "own this";
  requireNew(new.target, "ArrayBuffer");
  length = toIndex(length);
  let most = isObject(options) ? options.maxByteLength : undefined;
  if (most !== undefined) requireAtMost(length, (most = toIndex(most)));
  return newBuffer(length, prototypeFromConstructor(new.target, arrayBufferPrototype), most);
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
    return currentByteLength(this);
  },
  get maxByteLength() {
    const length = currentByteLength(this);
    const canGrow = isResizable(this) && slot(this, BYTE_LENGTH) !== DETACHED;
    return canGrow ? slot(this, BYTES_OR_MOST) : length;
  },
  get resizable() {
    return isResizable(requireClass(this, ARRAY_BUFFER));
  },
  get detached() {
    return slot(requireClass(this, ARRAY_BUFFER), BYTE_LENGTH) === DETACHED;
  },
  slice(start, end) {
    const length = byteLengthOf(this);
    const from = toPosition(start, length, 0);
    const to = toPosition(end, length, length);
    const count = to > from ? to - from : 0;
    const copy = new (speciesConstructor(this, ArrayBuffer))(count);
    if (byteLengthOf(copy) < count || copy === this) {
      throw new TypeError("The species constructor must make a new buffer that is long enough");
    }
    copyRange(copy, 0, this, from, clamp(byteLengthOf(this) - from, 0, count));
    return copy;
  },
  resize(newLength) {
    if (!isResizable(requireClass(this, ARRAY_BUFFER))) {
      throw new TypeError("The ArrayBuffer is not resizable");
    }
    const length = toIndex(newLength);
    const old = byteLengthOf(this);
    const most = slot(this, BYTES_OR_MOST);
    requireAtMost(length, most);
    if (length < old || length > slot(this, CAPACITY)) {
      // Growing by half keeps a loop of small steps linear.
      const capacity = length < old ? length : clamp(old + (old >> 1), length, most);
      setSlot(this, RESIZABLE_BYTES, bytesOf(copyOf(this, capacity)));
      setSlot(this, CAPACITY, capacity);
    }
    setSlot(this, BYTE_LENGTH, length | 0);
  },
  transfer(length = undefined) {
    return transfer(this, length, true);
  },
  transferToFixedLength(length = undefined) {
    return transfer(this, length, false);
  },
});

viewers[ARRAY_BUFFER] = (buffer, view) => {
  view.entries = (pieces) => {
    const length = currentByteLength(buffer);
    const bytes = newView(UINT8_ARRAY, null, buffer, 0, length);
    let text = "";
    for (let at = 0; at < length && at < MOST_ITEMS; at++) {
      text += (at ? " " : "") + writeHex(bytes[at], 2, LOWER_HEX);
    }
    if (length > MOST_ITEMS) text += ` ... ${counted(length - MOST_ITEMS, "more byte")}`;
    const isDetached = slot(buffer, BYTE_LENGTH) === DETACHED;
    append(pieces, isDetached ? "(detached)" : `[Uint8Contents]: <${text}>`);
    append(pieces, `byteLength: ${length}`);
  };
};
