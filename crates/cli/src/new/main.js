import { get, set } from "mote:store";

// On a device, the store outlasts resets and updates.
const starts = Number(get("starts") ?? 0) + 1;
set("starts", starts);

console.log(`Hello, world! This is start number ${starts}.`);
