import { isAlive, kill, link, monitor, receive, self, send, spawn, unlink } from "mote:process";

async function chain(length) {
  const pids = Array.from({ length }, () => spawn("./workers/obedient.js"));
  for (let index = 1; index < length; index++) {
    send(pids[index], { link: pids[index - 1], tell: self() });
    await receive();
  }
  return pids;
}

let pids = await chain(4);
monitor(pids[0]);
send(pids[3], "throw");
console.log((await receive()).reason, pids.map(isAlive));

pids = await chain(3);
monitor(pids[2]);
kill(pids[0]);
console.log((await receive()).reason, pids.map(isAlive));

pids = await chain(3);
monitor(pids[1]);
send(pids[1], "finish");
console.log((await receive()).reason, pids.map(isAlive));

link(pids[0]);
link(pids[0]);
unlink(pids[0]);
kill(pids[0]);
await receive({ timeout: 5 });
try {
  link(pids[0]);
} catch (error) {
  console.log(error.message.replace(/\d+/, "N"));
}
