// The modules that the runtime supplies, in the order of crates/isa/src/js/modules.rs.

import { run } from "./code.js";
import { Analog } from "./io/analog.js";
import { Digital } from "./io/digital.js";
import { I2C } from "./io/i2c.js";
import { PWM } from "./io/pwm.js";
import { Serial } from "./io/serial.js";
import { SPI } from "./io/spi.js";
import { PROCESS_EXPORTS } from "./process.js";
import { STORE_EXPORTS } from "./store.js";
import { SUPERVISOR_EXPORTS } from "./supervisor.js";

const MODULES = [
  PROCESS_EXPORTS,
  SUPERVISOR_EXPORTS,
  [Digital],
  [Analog],
  [PWM],
  [I2C],
  [SPI],
  [Serial],
  STORE_EXPORTS,
  [run],
];

export function builtinExport(module, position) {
  return MODULES[module][position];
}
