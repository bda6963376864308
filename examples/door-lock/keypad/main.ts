// Takes each PIN from the keypad to the vault, keeps the vault's signed verdict, and only then
// has the bolt opened.

import { send } from "mote:process";
import * as audit from "./audit.ts";
import { Keypad } from "./keypad.ts";
import { attempt } from "./vault.ts";

const keypad = new Keypad({ port: 1 });
for (const record of audit.latest()) console.log("earlier", record.toString());
console.log("ready");

for (;;) {
  const record = await attempt(await keypad.readPin());
  if (!record) {
    console.error("the vault did not answer");
    continue;
  }
  audit.keep(record);
  console.log(record.toString());
  if (record.isGranted && !send({ app: "bolt" }, "open")) console.error("the bolt is not running");
}
