// Keys that go by identity are still found after the collector has moved them.
let garbage = Array.from({ length: 40 }, () => ({}));
const keys = Array.from({ length: 40 }, (_, index) => (index % 2 ? { index } : Symbol()));
const map = new Map(keys.map((key, index) => [key, index]));
for (let round = 0; round < 30; round++) garbage = new Array(200).fill(round);
console.log(
  keys.every((key, index) => map.get(key) === index),
  map.has({ index: 1 }),
);
console.log(keys.filter((key, index) => index % 8 && map.delete(key)).length, [...map.values()]);
