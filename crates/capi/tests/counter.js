// The app that the C tests install on a device.

import { listen, receive } from "mote:process";
import { get, set } from "mote:store";
import { open, read } from "native:Sensor";

export function count() {
  set("count", (get("count") ?? 0) + 1);
  return get("count");
}

export function report() {
  read().then((value) => console.log("read", value));
}

globalThis.sensor = open();
console.log("run", count());
listen(7);

async function serve() {
  for (;;) {
    const { value } = await receive();
    if (value < 0) throw new RangeError("too cold");
    console.log("event", value);
  }
}

serve();
