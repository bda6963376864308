// embedded:io/digital

import {
  COMMAND_WRITE,
  DEVICE_PIN,
  OPEN_DIGITAL,
  QUERY_VALUE,
  call,
  setSlot,
  slot,
} from "mote:natives";
import { defineConstants } from "../../support/define.js";
import {
  OWN,
  attempt,
  callbackOption,
  command,
  defineDevice,
  newDevice,
  open,
  option,
  pinOption,
  query,
  refuse,
  requireInteger,
  requireOpen,
} from "./device.js";

const IS_OUTPUT = OWN;
/** 1 if the level on the wire is the opposite of the value. */
const INVERSION = OWN + 1;

const OUTPUT = 4;
const OUTPUT_OPEN_DRAIN = 5;
const RISING = 1;
const FALLING = 2;
const BOTH = RISING + FALLING;

function read(device) {
  if (slot(device, IS_OUTPUT)) refuse(device, "is an output");
  return query(device, QUERY_VALUE) ^ slot(device, INVERSION);
}

export function Digital(options) {
  "own this";
  const device = newDevice(Digital, new.target, options, "number");
  const pin = pinOption(options, "pin");
  const mode = option(options, "mode", 0, OUTPUT_OPEN_DRAIN);
  const isOutput = mode >= OUTPUT;
  const inversion = options.activeLow ? 1 : 0;
  const level = isOutput ? option(options, "initialValue", 0, 1, 0) ^ inversion : 0;
  const onReadable = callbackOption(options, "onReadable");
  let edge = onReadable && !isOutput ? option(options, "edge", RISING, BOTH) : 0;
  if (inversion && edge % BOTH) edge ^= BOTH;
  setSlot(device, IS_OUTPUT, isOutput);
  setSlot(device, INVERSION, inversion);
  const settings = [OPEN_DIGITAL, mode, edge & RISING, edge & FALLING, level, inversion];
  return open(device, "digital", pin, DEVICE_PIN | pin, settings, () => {
    if (edge && attempt(device, read) >= 0) call(onReadable, device);
  });
}

defineConstants(Digital, {
  Input: 0,
  InputPullUp: 1,
  InputPullDown: 2,
  InputPullUpDown: 3,
  Output: OUTPUT,
  OutputOpenDrain: OUTPUT_OPEN_DRAIN,
  Rising: RISING,
  Falling: FALLING,
});

defineDevice(Digital, {
  read() {
    return read(requireOpen(this, Digital));
  },
  write(value) {
    if (!slot(requireOpen(this, Digital), IS_OUTPUT)) refuse(this, "is an input");
    command(this, COMMAND_WRITE, requireInteger(value, "value", 0, 1) ^ slot(this, INVERSION));
  },
});
