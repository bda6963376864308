// embedded:io/pwm

import { COMMAND_WRITE, DEVICE_PIN, OPEN_PWM, QUERY_HZ, QUERY_RESOLUTION } from "mote:natives";
import { toInteger } from "../../support/conversions.js";
import {
  MOST_NUMBER,
  command,
  defineDevice,
  newDevice,
  open,
  pinOption,
  query,
  requireInteger,
  requireOpen,
} from "./device.js";

export function PWM(options) {
  "own this";
  const device = newDevice(PWM, new.target, options, "number");
  const pin = pinOption(options, "pin");
  const wanted = options.hz ?? undefined;
  // A board is asked for whole hertz, and the property `hz` tells the app what it got.
  const hz = wanted === undefined ? 0 : requireInteger(toInteger(wanted), "hz", 1, MOST_NUMBER);
  return open(device, "pwm", pin, DEVICE_PIN | pin, [OPEN_PWM, hz]);
}

defineDevice(PWM, {
  write(value) {
    const most = (1 << query(requireOpen(this, PWM), QUERY_RESOLUTION)) - 1;
    command(this, COMMAND_WRITE, requireInteger(value, "value", 0, most));
  },
  get resolution() {
    return query(requireOpen(this, PWM), QUERY_RESOLUTION);
  },
  get hz() {
    return query(requireOpen(this, PWM), QUERY_HZ);
  },
});
