// Shows what each of the three apps has kept, and adds one to each count.

import { receive, send } from "mote:process";
import { get, keys, set } from "mote:store";

/**
 * @param {string} app
 * @param {unknown} question
 */
async function ask(app, question) {
  while (!send({ app }, question)) await new Promise((resolve) => setTimeout(resolve, 10));
  return (await receive()).data;
}

if (get("starts") === undefined) {
  set("calibration", { gain: 1.5, unit: "°C", table: [1, -2, 2 ** 40], key: Uint8Array.of(7) });
}
set("starts", (get("starts") ?? 0) + 1);

const tally = await ask("tally", "count");
const wallet = await ask("wallet", Uint8Array.of(0x80, 0x01, 0, 0, 0));
console.log(JSON.stringify([keys(), get("calibration"), get("starts"), tally, [...wallet]]));
await receive();
