// node --experimental-vm-modules main.js FIRST_SEED COUNT
//
// Writes a line of JSON for each seed: its program, and what that prints here.

import { setImmediate } from "node:timers/promises";
import { SourceTextModule, createContext, runInContext } from "node:vm";

import { program } from "./program.js";

/** @type {(text: string, isModule: boolean) => Promise<string>} */
async function run(text, isModule) {
  let output = "";
  const log = (/** @type {string} */ line) => void (output += `${line.toWellFormed()}\n`);
  const context = createContext({ console: { log } });
  if (isModule) {
    const module = new SourceTextModule(text, { context });
    await module.link(() => {});
    await module.evaluate();
  } else {
    runInContext(text, context);
  }
  await setImmediate();
  return output;
}

const [first, count] = process.argv.slice(2).map(Number);
for (let seed = first; seed < first + count; seed++) {
  const { text, isModule, sites } = program(seed);
  const output = await run(text, isModule).catch((cause) => {
    throw new Error(`The program of seed ${seed} fails in Node`, { cause });
  });
  console.log(JSON.stringify({ seed, is_module: isModule, sites, text, output }));
}
