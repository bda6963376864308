import { receive, send } from "mote:process";

const next = await receive();
for (;;) send(next, await receive());
