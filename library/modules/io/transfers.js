// Moving bytes. A HAL takes a whole transaction at once, and other processes use the bus between
// two calls. So the bytes that begin a transaction are held here until the app ends it.

import {
  ARRAY_BUFFER,
  DATA_VIEW,
  INT8_ARRAY,
  MOST_TRANSFER,
  UINT8_ARRAY,
  classOf,
  setSlot,
  slot,
  transferBytes,
} from "mote:natives";
import {
  BUFFER,
  OFFSET,
  copyRange,
  currentLength,
  newBuffer,
  newView,
} from "../../builtins/buffers/array-buffer.js";
import { rangeError, typeError } from "../../builtins/errors.js";
import { asBytes } from "../../builtins/web/bytes.js";
import { enqueueJob } from "../../support/jobs.js";
import {
  MOST_NUMBER,
  NAME,
  OWN,
  attempt,
  check,
  close,
  requireInteger,
  resourceOf,
} from "./device.js";

/** A bus's slot for a view of the bytes that it holds, or zero. */
const HELD = OWN;

export function part(bytes, start, length) {
  return newView(UINT8_ARRAY, null, slot(bytes, BUFFER), slot(bytes, OFFSET) + start, length);
}

export function freshBytes(length) {
  return newView(UINT8_ARRAY, null, newBuffer(length), 0, length);
}

function copy(target, to, source, from, count) {
  to += slot(target, OFFSET);
  copyRange(slot(target, BUFFER), to, slot(source, BUFFER), slot(source, OFFSET) + from, count);
}

/** A view of what the standard calls a Byte Buffer. */
export function viewOf(buffer) {
  const kind = classOf(buffer);
  if (kind === ARRAY_BUFFER || kind === DATA_VIEW || kind === UINT8_ARRAY || kind === INT8_ARRAY) {
    return asBytes(buffer);
  }
  throw typeError("% is not an ArrayBuffer, a DataView or an array of bytes", buffer);
}

/** Where a read puts its bytes, given a count or a buffer. */
export function destination(wanted, most = MOST_NUMBER) {
  if (typeof wanted !== "number") return viewOf(wanted);
  return freshBytes(requireInteger(wanted, "byteLength", 0, most));
}

/** What such a read returns. */
export function outcome(wanted, bytes) {
  return typeof wanted === "number" ? slot(bytes, BUFFER) : currentLength(bytes);
}

/** The held bytes, which are then no longer held, followed by these. */
function join(device, bytes, most) {
  const held = slot(device, HELD);
  const start = held && currentLength(held);
  const length = currentLength(bytes);
  setSlot(device, HELD, 0);
  if (start + length > most) {
    throw rangeError("% moves at most % bytes in a transaction", slot(device, NAME), most);
  }
  if (!held) return bytes;
  const joined = freshBytes(start + length);
  copy(joined, 0, held, 0, start);
  copy(joined, start, bytes, 0, length);
  return joined;
}

/** Sends what is held, and then sends `bytes` or fills them, in one transaction. */
export function transact(device, bytes, isRead, most) {
  const whole = join(device, bytes, most);
  const read = isRead ? currentLength(bytes) : 0;
  const written = currentLength(whole) - read;
  check(device, transferBytes(resourceOf(device), whole, written));
  if (whole !== bytes) copy(bytes, 0, whole, written, read);
}

/** For a stream, which has no transactions, so that other processes run between the pieces. */
export function moveInPieces(device, bytes, isRead) {
  for (let at = 0, left; (left = currentLength(bytes) - at) > 0; at += MOST_TRANSFER) {
    if (left > MOST_TRANSFER) left = MOST_TRANSFER;
    check(device, transferBytes(resourceOf(device), part(bytes, at, left), isRead ? 0 : left));
  }
}

export function sendHeld(device) {
  if (slot(device, HELD)) transact(device, freshBytes(0), false, MOST_TRANSFER);
}

/** Keeps a copy for the next transaction. If this job starts none, they are sent by themselves. */
export function hold(device, bytes, most) {
  if (!slot(device, HELD)) {
    setSlot(device, HELD, freshBytes(0));
    enqueueJob(() => attempt(device, sendHeld));
  }
  setSlot(device, HELD, join(device, bytes, most));
}

export function closeBus(device) {
  try {
    sendHeld(device);
  } finally {
    close(device);
  }
}
