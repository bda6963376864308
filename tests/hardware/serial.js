import Serial from "embedded:io/serial";
import { hex, refused, sleep, time } from "./support.js";

refused(() => new Serial({}));
refused(() => new Serial({ baud: 9600, flowControl: "software" }));

const steps = [
  (port) => console.log(hex(port.read(2))),
  (port) => {
    const target = new Uint8Array(3);
    console.log(port.read(target.subarray(1)), hex(target), hex(port.read()), port.read());
  },
  (port) => {
    port.format = "number";
    console.log(port.read(), port.read(), port.read());
    port.format = "buffer";
  },
  (port) => (port.flush(true, false), console.log(port.read(new ArrayBuffer(1)))),
  (port) => console.log(hex(port.read(100))),
];
new Serial({
  baud: 115_200,
  receive: 3,
  onReadable(count) {
    console.log(time(), "readable", count);
    steps.shift()(this);
  },
  onError(error) {
    console.log(time(), `${error}`);
    refused(() => this.write(new ArrayBuffer(1)));
  },
});

const onWritable = (room) => console.log(time(), "writable", room);
const port = new Serial({ port: 1, baud: 9600, transmit: 4, clearToSend: 5, onWritable });
console.log("constructed", port.get());
await sleep(1000);
const lines = {};
console.log(port.get(lines) === lines, lines);
port.set({ requestToSend: true, break: false });

refused(() => port.write(new ArrayBuffer(1025)));
refused(() => port.write(1));
refused(() => port.read(0));
refused(() => port.flush(true));
port.write(new ArrayBuffer(1000));
await sleep(1500);
port.write(new ArrayBuffer(1024));
port.flush();
port.format = "number";
refused(() => port.write(256));
