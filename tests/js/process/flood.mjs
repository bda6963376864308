import { isAlive, receive, self, send, spawn } from "mote:process";

const worker = spawn("./workers/echo.js", { memory: 4096, priority: "low" });
const deaf = spawn("./workers/obedient.js", { memory: 4096 });
send(deaf, "spin");
let sent = 0;
try {
  for (;; sent++) send(deaf, { reading: sent });
} catch (error) {
  console.log(error.name, error.message.endsWith("is full"), sent > 50 && sent < 100, isAlive(deaf));
}
try {
  send(worker, new Uint8Array(3000));
} catch (error) {
  console.log(error.name);
}
send(worker, { from: self(), value: "still served" });
console.log(await receive());
