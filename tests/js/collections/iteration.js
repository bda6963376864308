const range = (length) => Array.from({ length }, (_, index) => index);

// Across the deletions that shrink a table, and the insertions that grow it.
const set = new Set(range(40));
const paused = set.values();
for (let step = 0; step < 20; step++) paused.next();
for (const value of set) if (value % 9) set.delete(value);
for (let value = 100; value < 120; value++) set.add(value);
console.log([...paused].join(), set.size);

// Across a clear. An iterator that has ended stays so.
const cleared = set.values();
cleared.next();
set.clear();
set.add("new");
console.log([...cleared], paused.next());

// As a queue whose oldest entry keeps being replaced.
const recent = new Map(range(12).map((key) => [key, key]));
for (let key = 12; key < 80; key++) recent.set(key, key).delete(recent.keys().next().value);
console.log([...recent.keys()].join());

const seen = [];
new Map([
  [1, "a"],
  [2, "b"],
]).forEach(function (value, key, map) {
  seen.push(this + value + key);
  if (seen.length === 1) (map.delete(key), map.set(key, "c").set(2, "d"));
}, "-");
console.log(seen);
