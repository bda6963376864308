// Runs each guest that it is sent, and keeps the last one's value.
import { run } from "mote:code";
import { receive } from "mote:process";

/** @type {unknown[]} */
const kept = [];

for (;;) {
  const { data } = /** @type {{ data: Uint8Array }} */ (await receive());
  try {
    kept[0] = run(data, () => console.log("uncaught"));
  } catch {
    console.log("threw");
  }
}
