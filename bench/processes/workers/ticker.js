import { send } from "mote:process";

const PERIOD = 10;
let latest = 0;
for (let ticks = 0; ticks < 200; ticks++) {
  const due = performance.now() + PERIOD;
  const now = await new Promise((resolve) => setTimeout(() => resolve(performance.now()), PERIOD));
  latest = Math.max(latest, now - due);
}
send("main", { latest: Math.ceil(1000 * latest) });
