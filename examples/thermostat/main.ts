// A thermostat that outlives a faulty sensor. From the repository's root:
//
//   mote run examples/thermostat --scenario examples/thermostat/scenario.toml --virtual-time

import { spawn } from "mote:process";
import { supervise } from "mote:supervisor";

supervise({
  children: [{ name: "control", start: () => spawn("./control.ts") }],
  strategy: "one-for-one",
  maxRestarts: 5,
  window: 120_000,
  backoff: { initial: 2000, max: 30_000 },
});
