// embedded:io/analog

import {
  DEVICE_PIN,
  OPEN_ANALOG,
  QUERY_RESOLUTION,
  QUERY_VALUE,
  setSlot,
  slot,
} from "mote:natives";
import {
  MOST_NUMBER,
  OWN,
  defineDevice,
  newDevice,
  open,
  option,
  pinOption,
  query,
  requireOpen,
} from "./device.js";

/** Zero if the app left it to the board. */
const BITS_WANTED = OWN;

/** The bits that the board has and the app does not want. */
function surplus(device) {
  const wanted = slot(requireOpen(device, Analog), BITS_WANTED);
  const bits = query(device, QUERY_RESOLUTION);
  return wanted && wanted < bits ? bits - wanted : 0;
}

export function Analog(options) {
  "own this";
  const device = newDevice(Analog, new.target, options, "number");
  const pin = pinOption(options, "pin");
  const bits = option(options, "resolution", 1, MOST_NUMBER, 0);
  setSlot(device, BITS_WANTED, bits);
  return open(device, "analog", pin, DEVICE_PIN | pin, [OPEN_ANALOG, bits]);
}

defineDevice(Analog, {
  read() {
    const dropped = surplus(this);
    return query(this, QUERY_VALUE) >> dropped;
  },
  get resolution() {
    const dropped = surplus(this);
    return query(this, QUERY_RESOLUTION) - dropped;
  },
});
