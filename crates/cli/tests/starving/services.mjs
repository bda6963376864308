import { receive, register, self, send } from "mote:process";
import { get, keys, remove, set } from "mote:store";

set("short", 1);
set("long", { text: "x".repeat(300), list: [1.5, null, new Uint8Array(9)] });
console.log(get("short"), get("long").text.length, get("absent"), keys());
remove("short");
console.log(keys());

register("first", self());
send({ app: "test" }, { reading: 21.5 });
send({ app: "test", name: "first" }, "y".repeat(300));
console.log(await receive(), (await receive()).data.length);
