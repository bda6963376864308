import { receive, register, send, spawn, whereis } from "mote:process";

// The second process runs this very module, with globals and built-ins of its own.
if (whereis("first") === undefined) {
  register("first");
  globalThis.secret = 1;
  Array.prototype.secret = 2;
  spawn("./isolation.mjs");
  console.log(await receive());
} else {
  send("first", [globalThis.secret, [].secret]);
}
