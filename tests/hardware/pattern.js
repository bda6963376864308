// What the standard asks of every class.
import Analog from "embedded:io/analog";
import Digital from "embedded:io/digital";
import I2C from "embedded:io/i2c";
import PWM from "embedded:io/pwm";
import Serial from "embedded:io/serial";
import SPI from "embedded:io/spi";
import { refused } from "./support.js";

const byte = Uint8Array.of(1);
const classes = [
  [Digital, { pin: 1, mode: Digital.Input }, (it) => it.read()],
  [Analog, { pin: 1 }, (it) => it.read()],
  [PWM, { pin: 1 }, (it) => it.write(0)],
  [I2C, { data: 1, clock: 2, hz: 100_000, address: 8 }, (it) => it.write(byte, false)],
  [SPI, { out: 1, clock: 2, hz: 100_000, select: 3 }, (it) => it.write(byte)],
  [Serial, { baud: 9600, onWritable: () => console.log("called after close") }, (it) => it.read()],
];

for (const [Class, options, use] of classes) {
  class Subclass extends Class {
    extra = 1;
  }
  const device = new Subclass(Object.freeze({ ...options, target: "mine", io: Class, other: 1 }));
  console.log(device, device instanceof Class, device.format);
  device.format = `${device.format}`;
  refused(() => (device.format = "string"));
  refused(() => new Class(options));
  device.close();
  device.close();
  refused(() => use(device));

  const again = new Class(options);
  console.log("target" in again, "onWritable" in again);
  // Closing the first once more does not release the second.
  device.close();
  refused(() => new Class(options));
  again.close();
}

refused(() => new Digital());
refused(() => Digital({ pin: 1, mode: Digital.Input }));
refused(() => new Analog({ pin: 1, format: "buffer" }));
refused(() => new Analog({ pin: 1, onError: 3 }));
refused(() => Analog.prototype.read.call({}));
const analog = new Analog({ pin: 1 });
refused(() => Digital.prototype.read.call(analog));
refused(() => structuredClone(analog));
refused(() => new PWM({ pin: 1 }));
refused(() => new I2C({ data: 1, clock: 2, hz: 100_000, address: 8 }));
analog.close();
// A constructor that failed holds nothing.
new I2C({ data: 1, clock: 2, hz: 100_000, address: 8 }).close();
