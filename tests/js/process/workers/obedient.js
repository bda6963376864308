import { exit, link, receive, register, send } from "mote:process";

for (let order; (order = await receive()) !== "finish"; ) {
  if (order === "throw") throw new RangeError("boom");
  if (order === "reject") Promise.reject(new TypeError("late"));
  if (order === "throw text") throw "é".repeat(300);
  if (order === "leak") for (let list; ; ) list = { list };
  if (order === "spin") for (;;);
  if (order.exit) exit(order.exit);
  if (order.link) link(order.link);
  if (order.name) register(order.name);
  if (order.tell) send(order.tell, "done");
}
