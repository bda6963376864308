import { demonitor, isAlive, kill, monitor, receive, self, send, spawn } from "mote:process";

async function reasonAfter(act) {
  const pid = spawn("./workers/obedient.js", { memory: 4096 });
  monitor(pid);
  monitor(pid);
  act(pid);
  const { down, reason } = await receive();
  console.log(down === pid, isAlive(pid), send(pid, 1), kill(pid), reason.length > 50 ? reason.length : reason);
  return pid;
}

const first = await reasonAfter((pid) => send(pid, "finish"));
for (const order of ["throw", "reject", "throw text", "leak", { exit: "normal" }, { exit: "no sensor" }]) {
  await reasonAfter((pid) => send(pid, order));
}
await reasonAfter(kill);
await reasonAfter((pid) => send(pid, "spin") && kill(pid));

// Another process has its place by now, but not its id.
const other = spawn("./workers/obedient.js");
console.log(other !== first, isAlive(first), isAlive(other), isAlive(self()));
monitor(first);
console.log((await receive()).reason);

monitor(other);
demonitor(other);
kill(other);
console.log(await receive({ timeout: 10 }));

// However long its parent takes, a child's reason waits for it.
const hasty = spawn("./workers/failing.js");
while (isAlive(hasty));
monitor(hasty);
console.log((await receive()).reason);

for (const mistake of [
  () => spawn("./workers/quiet.js", { memory: 16 }),
  () => spawn("./workers/quiet.js", { memory: "4k" }),
  () => spawn("./workers/quiet.js", { priority: "top" }),
  () => [spawn][0]("./workers/quiet.js"),
  () => [spawn][0](() => {}),
  () => send({}, 1),
  () => monitor(undefined),
]) {
  try {
    mistake();
  } catch (error) {
    console.log(`${error}`);
  }
}
