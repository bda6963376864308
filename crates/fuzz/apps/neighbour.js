// Answers each message with all that it has kept, in its heap and in the store.
import { receive } from "mote:process";
import { get, set } from "mote:store";

/** @type {{ name: string, weight: number }[]} */
const visits = [];

for (;;) {
  const { data: visit } = /** @type {{ data: number }} */ (await receive());
  visits.push({ name: `${visit}:`, weight: visit + 0.5 });
  const last = get("last") ?? 0;
  set("last", visit);
  const kept = visits.map(({ name, weight }) => name + weight);
  console.log(`the neighbour says ${visit} ${last} ${kept}`);
}
