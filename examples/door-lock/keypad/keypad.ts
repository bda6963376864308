// A driver for a keypad that sends each key as a character. `#` ends a PIN, and `*` starts it again.

import Serial from "embedded:io/serial";

const LONGEST_PIN = 12;
/** What someone typed and walked away from is forgotten after this many milliseconds. */
const PATIENCE = 10_000;

export class Keypad {
  readonly #serial: Serial<"number">;
  #wake?: () => void;

  constructor({ port }: { port: number }) {
    const onReadable = () => this.#wake?.();
    this.#serial = new Serial({ port, baud: 9600, format: "number", onReadable });
    // Whoever typed while this app was not running may be long gone.
    this.#serial.flush();
  }

  /** Keys wait in the port until they are asked for, so a flood of them takes no memory. */
  async readPin(): Promise<string> {
    let pin = "";
    for (;;) {
      const since = performance.now();
      const key = await this.#readKey();
      if (key === "*" || performance.now() - since > PATIENCE) pin = "";
      if (key === "#" && pin) return pin;
      // One digit too many is kept, so that a longer entry is never taken for the PIN.
      if (key >= "0" && key <= "9" && pin.length <= LONGEST_PIN) pin += key;
    }
  }

  async #readKey(): Promise<string> {
    for (;;) {
      const code = this.#serial.read();
      if (code !== undefined) return String.fromCharCode(code);
      await new Promise<void>((wake) => (this.#wake = wake));
    }
  }
}
