import I2C from "embedded:io/i2c";
import { hex, refused, sleep } from "./support.js";

const bus = { data: 21, clock: 22, hz: 400_000 };
const bytes = (...values) => Uint8Array.from(values);

refused(() => new I2C(bus));
refused(() => new I2C({ ...bus, address: 128 }));
refused(() => new I2C({ ...bus, address: 1, hz: undefined }));

const chip = new I2C({ ...bus, address: 0x48 });
refused(() => new I2C({ ...bus, data: 23, address: 0x49 }));
console.log(hex(chip.read(2)), "|", hex(chip.writeRead(bytes(1), 3)));
console.log(hex(chip.writeRead(bytes(1, 2).buffer, 1)));

// A register's address lasts, with a stop or without, and the bytes are those at the time of the call.
chip.write(bytes(1));
console.log(hex(chip.read(2)));
const register = bytes(0);
chip.write(register, false);
register[0] = 1;
console.log(hex(chip.read(2)));

const target = bytes(9, 9, 9, 9);
chip.write(new DataView(bytes(7, 1, 7).buffer, 1, 1), false);
console.log(chip.read(new Int8Array(target.buffer, 1, 2)), hex(target));
console.log(chip.writeRead(bytes(0), target) === target, hex(target));
console.log(chip.read(0).byteLength, chip.read(260).byteLength);
chip.write(new ArrayBuffer(260));

refused(() => chip.read(261));
refused(() => chip.write(new ArrayBuffer(261)));
refused(() => chip.writeRead(bytes(0), 260));
for (const data of [[1], "a", new Uint16Array(1), undefined]) refused(() => chip.write(data));
refused(() => chip.read());

const nobody = new I2C({
  ...bus,
  address: 0x20,
  onError: (error) => console.log("late:", `${error}`),
});
refused(() => nobody.write(bytes()));
refused(() => nobody.read(1));
nobody.write(bytes(0), false);
await sleep(150);
console.log(hex(new I2C({ data: 4, clock: 5, hz: 1e5, port: 1, address: 0x48 }).read(2)));

for (let step = 0; step < 2; step++, await sleep(100)) refused(() => chip.read(1));
console.log(hex(chip.writeRead(bytes(0), 2)), "|", hex(chip.writeRead(bytes(1), 2)));
