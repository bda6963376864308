const map = new Map();
const keys = Array.from({ length: COUNT }, (_, index) => [index, `key${index}`, {}][index % 3]);
keys.forEach((key, index) => map.set(key, index));
check(map.size === COUNT && keys.every((key, index) => map.get(key) === index));
// As a cache evicts: the oldest entry each time.
for (const key of keys) check(map.keys().next().value === key && map.delete(key));
check(map.size === 0);
