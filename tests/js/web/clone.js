const buffer = new ArrayBuffer(8);
const original = {
  list: [1, , "three"],
  date: new Date(0),
  pattern: /a+/gi,
  map: new Map([[{ key: 1 }, new Set([2])]]),
  boxed: Object("text"),
  instance: new (class Point {
    x = 1;
  })(),
  words: new Uint16Array(buffer, 2, 2).fill(7),
  view: new DataView(buffer, 2),
  get computed() {
    return "read once";
  },
};
original.self = original;
const copy = structuredClone(original);
console.log(
  copy.self === copy,
  copy.words.buffer === copy.view.buffer,
  copy.view.buffer === buffer,
);
console.log(copy.view.getUint8(0), copy.view.byteLength);
delete copy.view;
console.log(copy);

const error = structuredClone(new RangeError("far", { cause: [1] }));
console.log(error instanceof RangeError, error.message, error.cause);
for (const value of [() => {}, Symbol(), new WeakMap(), new Proxy({}, {}), Promise.resolve()]) {
  try {
    structuredClone([value]);
  } catch (refusal) {
    console.log(refusal.name);
  }
}
console.log(structuredClone(buffer, { transfer: [buffer] }).byteLength, buffer.byteLength);
for (const detached of [buffer, original.words, original.view]) {
  try {
    structuredClone(detached);
  } catch (refusal) {
    console.log(refusal.name);
  }
}
