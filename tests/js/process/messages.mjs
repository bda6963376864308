import { receive, self, send, spawn } from "mote:process";

const echo = spawn("./workers/echo.js");
async function copy(value) {
  send(echo, { from: self(), value });
  return await receive();
}

const shared = { a: 1 };
const cycle = { shared, again: shared, list: [1, , 3] };
cycle.self = cycle;
const back = await copy(cycle);
console.log(back, back !== cycle, back.self === back, back.shared === back.again);

for (const value of [
  undefined, null, true, 0, -0, 21.5, 2 ** 31, -(2 ** 53), NaN, "", "x", "a literal", "é€😀" + self(),
  [], [[1], [2.5]], Object.assign([1], { extra: true }), new Date(0), /a+/g, new Map([[{}, new Set([1])]]),
  new Uint8Array([1, 2, 3]), new Float32Array([0.5]).subarray(0), new ArrayBuffer(3), [structuredClone(new Number(1)) + 1],
  { 7: "seven", ["computed" + 1]: 1, get getter() { return "read"; } },
]) {
  console.log(await copy(value));
}

const error = await copy(new RangeError("far", { cause: 7 }));
console.log(error instanceof RangeError, error.message, error.cause, error.stack.includes("messages.mjs"));
const long = "ab€".repeat(2000);
console.log((await copy(long)) === long, (await copy(self())) === self());

for (const value of [() => {}, Symbol(), { inner: Promise.resolve() }]) {
  try {
    send(echo, value);
  } catch (error) {
    console.log(error.name);
  }
}
