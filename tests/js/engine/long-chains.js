// An instruction that climbs a long prototype chain more than once must not mix up what it found.
const extended = (object, depth) => {
  for (let level = 0; level < depth; level++) object = Object.create(object);
  return object;
};

let calls = 0;
const target = extended({ set b(_) { calls++; } }, 400);
Object.assign(target, { a: 1, b: 2, c: 3 });
console.log(calls, Object.keys(target).join());

const bytes = Object.setPrototypeOf(new Uint8Array(4), extended(Uint8Array.prototype, 40));
const spare = {};
let total = 0;
for (let round = 0; round < 200; round++) {
  // This empties the cache, and the next line puts only the method back.
  Object.setPrototypeOf(spare, round & 1 ? null : Object.prototype);
  total += bytes.subarray.length + bytes.subarray(1).length;
}
console.log(total);

// A shortcut whose search for `then` or `toJSON` is cut short leaves the work to the library.
const distant = extended({ then: (resolve) => resolve("then"), toJSON: () => "toJSON" }, 400);
console.log(JSON.stringify([extended({}, 400), distant]));
(async () => console.log(await distant, typeof (await extended({}, 400))))();
