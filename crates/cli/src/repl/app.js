// The far end of `mote repl`. For each line it is posted `[length, awaits]`, and then the bytes of
// a guest in pieces. It prints the outcome, and then the mark that session.rs looks for.

import { run } from "mote:code";
import { exit, receive } from "mote:process";

// A line may replace any of these.
const { log } = console;
const { Error, Uint8Array } = globalThis;

// It goes first, so that a line's own `receive` never takes the next line.
const FROM_FIRMWARE = { match: (message) => message?.app === "", first: true };

let unit;
let filled;
let awaits;

function report(error) {
  try {
    if (error instanceof Error) log("Uncaught", `${error}`);
    else log("Uncaught %O", error);
  } catch {
    log("Uncaught");
  }
}

function reply(value) {
  try {
    log("%O", value);
  } catch (error) {
    report(error);
  }
  log("\x1e");
}

function fail(error) {
  report(error);
  log("\x1e");
}

function take({ data }) {
  listen();
  try {
    if (!(data instanceof Uint8Array)) {
      filled = 0;
      awaits = data[1];
      // If there is no room for it, its pieces are ignored.
      unit = undefined;
      unit = new Uint8Array(data[0]);
    } else if (unit) {
      unit.set(data, filled);
      filled += data.length;
      if (filled === unit.length) evaluate();
    }
  } catch (error) {
    fail(error);
  }
}

function evaluate() {
  const result = run(unit, report);
  unit = undefined;
  if (awaits) result.then(reply, fail);
  else reply(result);
}

function listen() {
  // Nothing else can keep a well-formed message from being read.
  receive(FROM_FIRMWARE).then(take, () => exit("out of memory"));
}

listen();
