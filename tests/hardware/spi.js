import Digital from "embedded:io/digital";
import SPI from "embedded:io/spi";
import { hex, refused, sleep } from "./support.js";

const bus = { in: 12, out: 13, clock: 14, hz: 8_000_000 };
const bytes = (...values) => Uint8Array.from(values);

refused(() => new SPI({ clock: 14, hz: 1 }));
refused(() => new SPI({ ...bus, mode: 4 }));
refused(() => new SPI({ ...bus, active: 2 }));

const flash = new SPI({ ...bus, select: 15 });
refused(() => new Digital({ pin: 15, mode: Digital.Output }));
const both = bytes(0x9f, 0, 0, 0, 0);
console.log(flash.transfer(both) === both, hex(both));

// Writes and the read after them are one transaction, unless a flush or a wait comes between.
flash.write(bytes(0x03));
flash.write(bytes(0x10));
console.log(hex(flash.read(2)));
flash.write(bytes(0x9f));
flash.flush(true);
console.log(hex(flash.read(2)));
flash.write(bytes(0x9f));
await sleep(1);
const stale = bytes(0x9f, 0x9f);
console.log(flash.read(stale), hex(stale));

console.log(hex(flash.transfer(Object.assign(bytes(0x9f, 0, 7), { bitLength: 16 }))));
for (const bitLength of [9, 24])
  refused(() => flash.write(Object.assign(bytes(0, 0), { bitLength })));
console.log(flash.read(1024).byteLength);
refused(() => flash.read(1025));
flash.write(new ArrayBuffer(1024));
refused(() => flash.write(bytes(0)));
flash.close();

// An app that selects the chip by itself has no limit.
const select = new Digital({ pin: 15, mode: Digital.Output, initialValue: 1 });
const shared = new SPI(bus);
console.log(hex(shared.transfer(bytes(0x9f, 0))));
select.write(0);
shared.write(bytes(0x9f));
await sleep(1);
console.log(hex(shared.read(1)), hex(shared.read(2)));
select.write(1);
const long = shared.transfer(new Uint8Array(2500).fill(1));
console.log(long.every((byte) => byte === 0));

refused(() => new SPI({ ...bus, in: undefined, select: 16 }).read(1));
refused(() => new SPI({ ...bus, out: undefined, select: 17 }).transfer(both));
