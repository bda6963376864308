// The program that the C tests call. Globals that are not declared here are natives.

import { exit, listen, receive } from "mote:process";
import * as driver from "native:driver";
import { open } from "native:File";

const kept = [];
const seen = [];

class Point {
  static origin = 7;
  constructor(x) {
    this.x = x;
  }
}

const samples = {
  heapString: "ab".repeat(3),
  foreignString: "in flash",
  wide: "é€😀\ud800",
  symbol: Symbol("s"),
  bigint: 10n ** 20n,
  list: [1, "two", 3.5],
  words: new Uint16Array([1, 2, 0x0304]).subarray(1),
  frozen: Object.freeze({ x: 1 }),
  get computed() {
    return 1;
  },
  Point,
  twice: (x) => 2 * x,
};

Object.assign(globalThis, {
  samples,
  Point,
  add: (a, b) => a + b,
  show: (...values) => console.log(...values),
  complain: (text) => console.error(text),
  now: () => Date.now(),
  random: () => Math.random(),
  text: (count) => "x".repeat(count),
  fail(count) {
    throw new RangeError("é".repeat(count));
  },
  spin() {
    for (;;);
  },
  leak() {
    for (;;) kept.push([kept.length]);
  },
  quit: () => exit("enough"),
  nap: (millis) => new Promise((wake) => setTimeout(wake, millis, 42)),
  invoke: (callee, ...values) => callee(...values),
  lookUp: (name) => ({ length: 1, threshold: 2 })[name],
  poke(bytes) {
    bytes[0] += 100;
    return bytes[0] + bytes[bytes.length - 1];
  },

  callNatives() {
    console.log(
      sum(),
      sum(1, 2, 3, 4, 5, 6, 7, 8),
      second(1),
      second(1, "b"),
      { id: 3, me }.me().id,
    );
  },
  showThrows() {
    const attempts = [
      () => sum(1.5),
      () => shout(1),
      () => toss({ code: 9 }),
      () => refuse(),
      () => giveStatus(-5),
      () => giveStale(),
      () => open(1).read.call({}),
    ];
    for (const attempt of attempts) {
      try {
        console.log("returned", attempt());
      } catch (error) {
        console.log(error.code ?? String(error));
      }
    }
  },

  keepFile: (id) => kept.push(open(id)) && kept.at(-1).read(),
  constructFile: (id) => new open(id).read(),
  dropFiles(count) {
    for (let id = 0; id < count; id++) open(id).read();
  },
  churn() {
    for (let round = 0; round < 64; round++) seen[0] = new Uint8Array(2048);
  },

  awaitDriver() {
    driver.read().then(
      (value) => console.log("fulfilled", value),
      (reason) => console.log("rejected", String(reason)),
    );
  },
  subscribe() {
    driver.subscribe((...values) => {
      if (values.length === 0) throw new Error("no values");
      console.log("called back", ...values);
    });
  },
  listenTo: (channel) => listen(channel),
  async sumEvents(count) {
    let total = 0;
    for (let index = 1; index <= count; index++) {
      const { channel, value } = await receive();
      if (channel !== 7 || value !== index) throw new Error(`${channel} gave ${value}`);
      total += value;
    }
    return total;
  },
});
