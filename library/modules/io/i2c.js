// embedded:io/i2c

import { DEVICE_I2C, MOST_I2C_TRANSFER, OPEN_I2C } from "mote:natives";
import { LOWER_HEX, writeHex } from "../../support/text.js";
import {
  MOST_NUMBER,
  defineDevice,
  newDevice,
  open,
  option,
  pinOption,
  portOption,
  requireKind,
  requireOpen,
} from "./device.js";
import { closeBus, destination, hold, outcome, sendHeld, transact, viewOf } from "./transfers.js";

export function I2C(options) {
  "own this";
  const device = newDevice(I2C, new.target, options, "buffer");
  const hz = option(options, "hz", 1, MOST_NUMBER);
  const settings = [OPEN_I2C, hz, pinOption(options, "clock"), pinOption(options, "data")];
  const address = option(options, "address", 0, 127);
  const resource = DEVICE_I2C | (portOption(options) << 16) | address;
  return open(device, "i2c", `0x${writeHex(address, 2, LOWER_HEX)}`, resource, settings);
}

function write(device, buffer, stop) {
  const bytes = viewOf(buffer);
  // Two writes are two messages, each after the address.
  sendHeld(device);
  if (stop) transact(device, bytes, false, MOST_I2C_TRANSFER);
  else hold(device, bytes, MOST_I2C_TRANSFER);
}

defineDevice(I2C, {
  read(wanted) {
    const bytes = destination(wanted, MOST_I2C_TRANSFER);
    transact(requireOpen(this, I2C), bytes, true, MOST_I2C_TRANSFER);
    return outcome(wanted, bytes);
  },
  write(buffer, stop = true) {
    write(requireOpen(this, I2C), buffer, stop);
  },
  writeRead(buffer, wanted, stop = false) {
    const bytes = destination(wanted, MOST_I2C_TRANSFER);
    write(requireOpen(this, I2C), buffer, stop);
    transact(this, bytes, true, MOST_I2C_TRANSFER);
    return typeof wanted === "number" ? outcome(wanted, bytes) : wanted;
  },
  close() {
    closeBus(requireKind(this, I2C));
  },
});
