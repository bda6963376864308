import { monitor, receive, send, spawn } from "mote:process";

const writers = [1, 2, 3].map(() => spawn("./workers/chatty.js"));
writers.forEach(monitor);
writers.forEach((writer) => send(writer, 3));
for (const _ of writers) await receive();
