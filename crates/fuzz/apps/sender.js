// Uses what an app shares with the others: messages, the scheduler and the store.
import { receive, send, setPriority } from "mote:process";
import { get, keys, remove, set } from "mote:store";

setPriority("high");
for (const app of ["altered", "altered", "neighbour"]) {
  set(app, { list: [1.5, -1, null], bytes: new Uint8Array(9) });
  send({ app }, get(app) ?? null);
  console.log(await receive({ timeout: 5 }), keys());
  remove(app);
}
