// An entry whose value points to its key dies too, and a reference lasts until its job ends.
// A stale register may keep a few objects alive, so this asks only that most are collected.
const map = new WeakMap();
const cleaned = [];
const registry = new FinalizationRegistry((held) => cleaned.push(held));
const root = {};

function entry(key, held) {
  const value = { key };
  map.set(key, value);
  registry.register(value, held);
  return value;
}
function litter() {
  for (let count = 0; count < 40; count++) new ArrayBuffer(200000);
  globalThis.gc?.();
}

const cycles = Array.from({ length: 12 }, () => new WeakRef(entry({}, "cycle")));
const chained = new WeakRef(entry(entry(root, "first link"), "second link"));
const survivors = () => cycles.filter((reference) => reference.deref()).length;
registry.register({}, "withdrawn", root);
console.log(registry.unregister(root), registry.unregister(root));
litter();
console.log(survivors());

setTimeout(litter);
setTimeout(litter, 5);
setTimeout(() => {
  console.log(survivors() < 4, chained.deref() === map.get(map.get(root)));
  console.log(cleaned.length > 8, new Set(cleaned));
  registry.unregister(root);
}, 20);
