// embedded:io/spi

import { DEVICE_SPI, MOST_TRANSFER, NO_PIN, OPEN_SPI, isObject, setSlot, slot } from "mote:natives";
import { currentLength } from "../../builtins/buffers/array-buffer.js";
import { rangeError, typeError } from "../../builtins/errors.js";
import {
  MOST_NUMBER,
  OWN,
  defineDevice,
  newDevice,
  open,
  option,
  pinOption,
  portOption,
  refuse,
  requireInteger,
  requireKind,
  requireOpen,
} from "./device.js";
import {
  closeBus,
  destination,
  hold,
  moveInPieces,
  outcome,
  part,
  sendHeld,
  transact,
  viewOf,
} from "./transfers.js";

/** Which of these pins it was given. */
const PINS = OWN + 1;
const IN = 1;
const OUT = 2;
const SELECT = 4;

export function SPI(options) {
  "own this";
  const device = newDevice(SPI, new.target, options, "buffer");
  const input = pinOption(options, "in", NO_PIN);
  const output = pinOption(options, "out", NO_PIN);
  const select = pinOption(options, "select", NO_PIN);
  const pins = (input < NO_PIN && IN) | (output < NO_PIN && OUT);
  if (!pins) throw typeError("The option 'in' or 'out' is required");
  setSlot(device, PINS, pins | (select < NO_PIN && SELECT));
  return open(device, "spi", select, DEVICE_SPI | (portOption(options) << 16) | select, [
    OPEN_SPI,
    option(options, "hz", 1, MOST_NUMBER),
    pinOption(options, "clock"),
    input,
    output,
    option(options, "mode", 0, 3, 0),
    option(options, "active", 0, 1, 0),
  ]);
}

/** `needed` are the pins that it takes. This gives the bytes that were moved. */
function move(device, buffer, needed) {
  const bits = isObject(buffer) ? buffer.bitLength : undefined;
  const pins = slot(requireOpen(device, SPI), PINS);
  if (needed & ~pins) refuse(device, `has no '${pins & IN ? "out" : "in"}' pin`);
  let bytes =
    needed === IN ? destination(buffer, pins & SELECT ? MOST_TRANSFER : undefined) : viewOf(buffer);
  if (bits !== undefined) {
    const length = requireInteger(bits, "bitLength", 0, currentLength(bytes) * 8) / 8;
    if (length % 1) throw rangeError("bitLength must be a multiple of 8");
    bytes = part(bytes, 0, length);
  }
  // What the buffer happens to hold must not reach the chip as a command.
  if (needed === IN) for (let at = currentLength(bytes); at--;) bytes[at] = 0;
  if (!(pins & SELECT)) moveInPieces(device, bytes, needed & IN);
  else if (needed & IN) transact(device, bytes, true, MOST_TRANSFER);
  else hold(device, bytes, MOST_TRANSFER);
  return bytes;
}

defineDevice(SPI, {
  read(wanted) {
    return outcome(wanted, move(this, wanted, IN));
  },
  write(buffer) {
    move(this, buffer, OUT);
  },
  transfer(buffer) {
    move(this, buffer, IN | OUT);
    return buffer;
  },
  flush() {
    sendHeld(requireOpen(this, SPI));
  },
  close() {
    closeBus(requireKind(this, SPI));
  },
});
