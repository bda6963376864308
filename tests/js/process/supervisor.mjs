import { isAlive, kill, receive, send, spawn, whereis } from "mote:process";
import { supervise } from "mote:supervisor";

const start = () => spawn("./workers/obedient.js");
const onRestart = (restart) => console.log(restart);
const pause = (timeout) => receive({ timeout }).then((stray) => stray && console.log("stray", stray));
const ids = (...names) => names.map(whereis);
const changes = (before, after) => before.map((id, index) => after[index] && id !== after[index]);

console.log("one for one, with back-off");
let done = supervise({
  children: [{ name: "a", start }, { name: "b", start }],
  backoff: { initial: 1000, max: 3000 },
  window: 60_000,
  onRestart,
}).catch((error) => console.log(error.message));
for (const delay of [1000, 2000, 3000]) {
  const before = ids("a", "b");
  send("a", "throw");
  await pause(delay - 400);
  console.log(changes(before, ids("a", "b")));
  await pause(800);
  console.log(changes(before, ids("a", "b")));
}
const bystander = whereis("b");
kill(whereis("a"));
await done;
console.log(ids("a", "b"), isAlive(bystander));

console.log("one for all");
done = supervise({
  strategy: "one-for-all",
  children: [
    { name: "a", start, restart: "on-failure" },
    { name: "b", start, restart: "on-failure" },
    { name: "c", start, restart: "never" },
  ],
  maxRestarts: 1,
  window: 1000,
});
for (let round = 0; round < 3; round++) {
  const before = ids("a", "b", "c");
  before.slice(0, 2).forEach(kill);
  await pause(2000);
  console.log(changes(before, ids("a", "b", "c")));
}
send("a", "finish");
send("b", "finish");
console.log(await done);

console.log("children that cannot start");
let attempts = 0;
await supervise({
  children: [{ start: () => (attempts++ ? null.x : spawn("./workers/failing.js")) }],
}).catch((error) => console.log(attempts, error.message));

console.log("children go with their supervisor");
const supervisor = spawn("./workers/supervising.js");
await pause(500);
const child = whereis("ward");
kill(supervisor);
await pause(500);
console.log(child > 0, isAlive(child), whereis("ward"));

for (const options of [undefined, { children: [{}] }, { children: [], strategy: "some" }]) {
  try {
    supervise(options);
  } catch (error) {
    console.log(error.name);
  }
}
