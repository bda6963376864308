// Passes a message around a ring of PROCESSES processes, this one included, LAPS times.

import { receive, self, send, spawn } from "mote:process";

let next = self();
for (let count = 1; count < PROCESSES; count++) {
  const relay = spawn("./workers/relay.js");
  send(relay, next);
  next = relay;
}

let token = { laps: 0, reading: 21.5 };
while (token.laps < LAPS) {
  send(next, token);
  token = await receive();
  token.laps++;
}
console.log(token.laps);
