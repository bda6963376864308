// Uses that the declarations must accept, and misuses that they must refuse. It is never run.

import Analog from "embedded:io/analog";
import Digital from "embedded:io/digital";
import I2C from "embedded:io/i2c";
import PWM from "embedded:io/pwm";
import Serial, { type SerialFormat } from "embedded:io/serial";
import SPI from "embedded:io/spi";
import { type Down, monitor, receive, send, spawn } from "mote:process";
import { supervise } from "mote:supervisor";

const led = new Digital({ pin: 13, mode: Digital.Output, initialValue: 1 });
export const button = new Digital({
  pin: 2,
  mode: Digital.InputPullUp,
  edge: Digital.Rising + Digital.Falling,
  onReadable() {
    led.write(this.read() ^ 1);
    this.close();
  },
});
// @ts-expect-error: a callback needs its edge.
export const edgeless = new Digital({ pin: 2, mode: Digital.Input, onReadable() {} });

const dial = new Analog({ pin: 0, target: "dial" });
new PWM({ pin: 5 }).write(dial.read() >> (dial.resolution - 8));
// @ts-expect-error: an input cannot be written.
dial.write(1);

const chip = new I2C({ data: 1, clock: 2, hz: 100_000, address: 0x48 });
chip.read(2) satisfies ArrayBuffer;
chip.read(new Uint8Array(2)) satisfies number;
// @ts-expect-error: an array is not a buffer.
chip.write([1]);

new SPI({ in: 1, clock: 2, hz: 1e6 }).transfer(new Uint8Array(2)) satisfies Uint8Array;
// @ts-expect-error: it needs a data pin.
export const pinless = new SPI({ clock: 2, hz: 1e6 });

export const echo = new Serial({
  baud: 9600,
  onReadable(count) {
    this.write(new TextEncoder().encode(new TextDecoder().decode(this.read(count))));
  },
});
new Serial({ baud: 9600, format: "number" }).read() satisfies number | undefined;
new Serial<SerialFormat>({ baud: 9600 }).format = "number";
// @ts-expect-error: the format is "buffer".
echo.write(1);

const worker = spawn("./worker.ts", { memory: 4096, priority: "low" });
monitor(worker);
send("name", (await receive<Down>({ match: (message) => message.down === worker })).reason);
// @ts-expect-error: it may time out.
send(worker, (await receive<Down>({ timeout: 10 })).reason);
// @ts-expect-error: there is no such strategy.
await supervise({ children: [{ start: () => worker }], strategy: "rest-for-one" });

await new Promise((resolve) => setTimeout(resolve, 10));
await new Promise<void>((resolve) => setTimeout(resolve, 10));
setInterval((text) => text.length, 10, "text");
// @ts-expect-error: there is no DOM.
document.close();
