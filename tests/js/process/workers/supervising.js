import { spawn } from "mote:process";
import { supervise } from "mote:supervisor";

await supervise({ children: [{ name: "ward", start: () => spawn("./obedient.js") }] });
