const keys = Array.from({ length: 30 }, (_, index) => (index % 2 ? { index } : Symbol(index)));
const map = new WeakMap(keys.map((key, index) => [key, index + 0.5]));
const set = new WeakSet([Math, Symbol.iterator, ...keys]);
for (let count = 0; count < 40; count++) map.set({}, count);
console.log(keys.map((key) => map.get(key)).join(" "));
console.log(keys.slice(2).every((key) => map.delete(key) && !map.has(key) && set.has(key)));
console.log(map.set(keys[0], "new").get(keys[0]), map.get(keys[1]), map.delete(keys[2]));
console.log(set.has(Math), set.has(Symbol.iterator), set.has(1), set.has(1.5), map.get("text"));
for (const key of [1, "text", null, Symbol.for("registered")]) {
  try {
    set.add(key);
  } catch (error) {
    console.log(error.name);
  }
}
