import { link, register, self, send, spawn } from "mote:process";

register(`${self()}`);
send(self(), "left unread");
if (self() % 2 ** 24 < 20) link(spawn("./chain.js"));
setInterval(() => {}, 10);
for (;;);
