// A driver for the TMP102.

import I2C from "embedded:io/i2c";

const TEMPERATURE_REGISTER = Uint8Array.of(0x00);

export class Thermometer {
  readonly #bus: I2C;
  readonly #reply = new DataView(new ArrayBuffer(2));

  constructor(pins: { data: number; clock: number }) {
    this.#bus = new I2C({ ...pins, hz: 100_000, address: 0x48 });
  }

  /** In degrees Celsius. */
  read(): number {
    return this.#bus.writeRead(TEMPERATURE_REGISTER, this.#reply).getInt16(0) / 256;
  }
}
