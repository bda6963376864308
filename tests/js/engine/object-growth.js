// An object keeps its properties, in order, through every change in how they are stored.
function Reading(count) {
  for (let i = 0; i < count; i++) this["abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"[i]] = i + 0.5;
}
for (const count of [0, 1, 5, 2, 32, 33, 52, 3]) {
  const reading = new Reading(count);
  console.log(Object.keys(reading).join(""), Object.values(reading).reduce((sum, value) => sum + value, 0));
}

const table = {};
for (let i = 0; i < 70; i++) table["key" + i] = i;
for (let i = 0; i < 70; i += 2) delete table["key" + i];
for (let i = 0; i < 10; i++) table["key" + i] = -i;
table[3] = table[1] = table[2 ** 31] = table[2 ** 32] = "index";
console.log(Object.keys(table).join(" "));
console.log(table["key" + 69], table.key0, table.key10, table["1"], table[1.0], table["01"], table[-0]);
