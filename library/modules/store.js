// mote:store.

import { STORE_DONE, STORE_FOUND, append, askStore, newBytes, takeAnswer } from "mote:natives";
import { Error, typeError } from "../builtins/errors.js";
import { Uint8Array } from "../builtins/web/bytes.js";
import { bufferOf, gather, readData, utf8Length, writeData } from "../support/plain-data.js";
import { encodeUtf8, utf8Decoder } from "../support/utf8.js";

// crates/kernel/src/store.rs has the operations and the failures in the same order.
const GET = 0;
const SET = 1;
const REMOVE = 2;
const KEY_AFTER = 3;

const FAILURES = [
  "The app's storage quota is used up",
  "The value is too large for this device",
  "The device's flash is full",
  "The flash failed",
  "There is no memory for the value",
  "This device has no store",
];

/** In bytes. */
const LONGEST_KEY = 64;

function ask(operation, key, value) {
  const keyLength = typeof key === "string" ? utf8Length(key) : 0;
  if (keyLength > LONGEST_KEY || (keyLength === 0 && operation !== KEY_AFTER)) {
    throw typeError("A key must be a string of 1 to 64 bytes");
  }
  const request = gather((emit) => {
    emit(operation);
    emit(keyLength);
    encodeUtf8(key, emit);
    if (operation === SET) writeData(emit, value, 0);
  });
  const answer = askStore(request[0], request[1]);
  const stage = answer & 7;
  const length = answer >> 3;
  const bytes = stage === STORE_FOUND ? newBytes(length) : undefined;
  takeAnswer(bytes);
  if (stage < STORE_DONE) throw new Error(FAILURES[stage]);
  if (bytes === undefined) return undefined;
  if (operation !== KEY_AFTER) return readData(bytes, length, 0);
  return utf8Decoder()(new Uint8Array(bufferOf(bytes, length)), length, true);
}

function get(key) {
  return ask(GET, key);
}

function set(key, value) {
  ask(SET, key, value);
}

function remove(key) {
  ask(REMOVE, key);
}

function keys() {
  const all = [];
  for (let key = ""; (key = ask(KEY_AFTER, key));) {
    // The flash still names keys that were lately removed.
    if (get(key) !== undefined) append(all, key);
  }
  return all;
}

export const STORE_EXPORTS = [get, set, remove, keys];
