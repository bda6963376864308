// embedded:io/serial

import {
  COMMAND_BREAK,
  COMMAND_DATA_TERMINAL_READY,
  COMMAND_DISCARD_INPUT,
  COMMAND_DISCARD_OUTPUT,
  COMMAND_REQUEST_TO_SEND,
  DEVICE_SERIAL,
  NO_PIN,
  OPEN_SERIAL,
  QUERY_CLEAR_TO_SEND,
  QUERY_DATA_SET_READY,
  QUERY_READABLE,
  QUERY_WRITABLE,
  call,
  setSlot,
  slot,
} from "mote:natives";
import { currentLength } from "../../builtins/buffers/array-buffer.js";
import { rangeError, typeError } from "../../builtins/errors.js";
import { requireObject } from "../../support/checks.js";
import { clamp } from "../../support/conversions.js";
import { enqueueJob } from "../../support/jobs.js";
import {
  FORMAT,
  MOST_NUMBER,
  OWN,
  attempt,
  callbackOption,
  command,
  defineDevice,
  isOpen,
  newDevice,
  open,
  option,
  pinOption,
  portOption,
  query,
  refuse,
  requireInteger,
  requireOpen,
} from "./device.js";
import { freshBytes, moveInPieces, outcome, part, viewOf } from "./transfers.js";

// How many bytes the app knows that it can read, and write. It is told only when there are more.
const KNOWN_INPUT = OWN;
const KNOWN_ROOM = OWN + 1;

/** It gives false if the port has failed or been closed. */
function notify(device, what, known, callback) {
  const count = isOpen(device) ? attempt(device, () => query(device, what)) : undefined;
  if (count > slot(device, known)) {
    setSlot(device, known, count);
    if (callback) call(callback, device, count);
  }
  return count >= 0;
}

function move(device, bytes, known) {
  moveInPieces(device, bytes, known === KNOWN_INPUT);
  setSlot(device, known, clamp(slot(device, known) - currentLength(bytes), 0, MOST_NUMBER));
}

function setLine(device, what, value) {
  if (value !== undefined) command(device, what, value ? 1 : 0);
}

export function Serial(options) {
  "own this";
  const device = newDevice(Serial, new.target, options, "buffer", true);
  const onReadable = callbackOption(options, "onReadable");
  const onWritable = callbackOption(options, "onWritable");
  const flowControl = `${options.flowControl ?? "none"}`;
  if (flowControl !== "none" && flowControl !== "hardware") {
    throw rangeError("flowControl must be 'none' or 'hardware'");
  }
  const pin = (name) => pinOption(options, name, NO_PIN);
  const settings = [
    OPEN_SERIAL,
    option(options, "baud", 1, MOST_NUMBER),
    flowControl === "none" ? 0 : 1,
    pin("receive"),
    pin("transmit"),
    pin("dataTerminalReady"),
    pin("requestToSend"),
    pin("clearToSend"),
    pin("dataSetReady"),
  ];
  let works = true;
  const onEvent = () => {
    works &&=
      notify(device, QUERY_READABLE, KNOWN_INPUT, onReadable) &&
      notify(device, QUERY_WRITABLE, KNOWN_ROOM, onWritable);
  };
  const port = portOption(options);
  open(device, "serial", port, DEVICE_SERIAL | (port << 16), settings, onEvent);
  enqueueJob(onEvent);
  return device;
}

defineDevice(Serial, {
  read(wanted = undefined) {
    const isNumber = slot(requireOpen(this, Serial), FORMAT) === "number";
    wanted = isNumber ? 1 : (wanted ?? MOST_NUMBER);
    const target = typeof wanted === "number" ? undefined : viewOf(wanted);
    const most = target
      ? currentLength(target)
      : requireInteger(wanted, "byteLength", 1, MOST_NUMBER);
    const available = query(this, QUERY_READABLE);
    if (available === 0) return undefined;
    const count = clamp(available, 0, most);
    const bytes = target ? part(target, 0, count) : freshBytes(count);
    move(this, bytes, KNOWN_INPUT);
    return isNumber ? bytes[0] : outcome(wanted, bytes);
  },
  write(data) {
    const isNumber = slot(requireOpen(this, Serial), FORMAT) === "number";
    const bytes = isNumber ? freshBytes(1) : viewOf(data);
    if (isNumber) bytes[0] = requireInteger(data, "value", 0, 255);
    const room = query(this, QUERY_WRITABLE);
    if (currentLength(bytes) > room) refuse(this, `has room for only ${room} bytes`);
    move(this, bytes, KNOWN_ROOM);
  },
  flush(...queues) {
    requireOpen(this, Serial);
    if (queues.length === 1) throw typeError("flush takes two arguments, or none");
    if (queues.length === 0 || queues[0]) {
      command(this, COMMAND_DISCARD_INPUT, 0);
      setSlot(this, KNOWN_INPUT, 0);
    }
    if (queues.length === 0 || queues[1]) command(this, COMMAND_DISCARD_OUTPUT, 0);
  },
  set(lines) {
    requireOpen(this, Serial);
    setLine(this, COMMAND_DATA_TERMINAL_READY, requireObject(lines).dataTerminalReady);
    setLine(this, COMMAND_REQUEST_TO_SEND, lines.requestToSend);
    setLine(this, COMMAND_BREAK, lines.break);
  },
  get(lines = {}) {
    requireObject(lines).clearToSend = query(requireOpen(this, Serial), QUERY_CLEAR_TO_SEND) > 0;
    lines.dataSetReady = query(this, QUERY_DATA_SET_READY) > 0;
    return lines;
  },
});
