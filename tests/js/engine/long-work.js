// Single instructions whose work is long enough to be done in pieces.
const size = 1500;

const numbers = [];
for (let i = 0; i < 2 * size; i++) numbers.push(i);
numbers.length = size;
const rest = (...values) => values;
const copy = rest.apply(null, numbers);
console.log("array", copy.length === size && copy[size - 1] === size - 1 && new Array(2 * size)[size] === undefined);

Object.defineProperty(copy, 7, { writable: false });
for (let i = 0; i < size; i += 2) delete copy[i];
console.log("sparse", copy[size - 1] === size - 1 && !(2 in copy) && copy[7] === 7);

const backwards = [];
for (let i = size - 1; i >= 0; i--) backwards[i] = i;
console.log("backwards", backwards[0] === 0 && backwards[size - 1] === size - 1);

const [table, map] = [{}, new Map()];
for (let i = 0; i < size / 5; i++) {
  table["k" + i] = i;
  map.set(i, i).set(~i, i);
}
for (let i = 0; i < size / 5 - 1; i++) map.delete(i) && map.delete(~i);
console.log("tables", table.k0 === 0 && table["k" + (size / 5 - 1)] === size / 5 - 1 && map.size === 2);

const half = "ab".repeat(size);
const [text, twin, other] = [half + "-" + half, half + ("-" + half), half + "→" + half];
const part = text.slice(1, 2 * size - 1);
console.log("strings", text === twin && text !== other && text < other && part.length === 2 * size - 2);
console.log("keys", { [text]: 1, [other]: 2 }[twin] === 1 && new Map([[other, 2], [text, 1]]).get(twin) === 1);

function Base() {}
Base.prototype.inherited = true;
let heir = new Base();
for (let i = 0; i < size / 7; i++) heir = Object.create(heir);
console.log("chain", heir.inherited && heir instanceof Base && !(heir instanceof Array) && !("missing" in heir));
console.log("bytes", new Uint8Array(8 * size)[8 * size - 1] === 0);
