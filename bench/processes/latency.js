// Prints how late a 10 ms timer ever is, in microseconds, beside processes that spin and leak.

import { isAlive, monitor, receive, register, spawn } from "mote:process";

const options = { memory: 16384 };
register("main");
const spinners = [
  spawn("./workers/loop.js", options),
  spawn("./workers/regexp.js", options),
  spawn("./workers/sort.js", options),
];
spawn("./workers/ticker.js", options);

// The leaker is started again and again, so that its longest collections meet many ticks.
const reasons = new Set();
let message;
do {
  monitor(spawn("./workers/leak.js", options));
  message = await receive();
} while (message.down && reasons.add(message.reason));

console.log(message.latest, spinners.every(isAlive), [...reasons].join());
