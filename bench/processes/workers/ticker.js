import { send } from "mote:process";

// Each tick is due one period after the last began, so what a gap has over that is lateness.
const PERIOD = 10;
let [ticks, last, latest] = [0, Infinity, 0];
const timer = setInterval(() => {
  const now = performance.now();
  latest = Math.max(latest, now - last - PERIOD);
  last = now;
  if (++ticks < 100) return;
  clearInterval(timer);
  send("main", { latest: Math.ceil(1000 * latest) });
}, PERIOD);
