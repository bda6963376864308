// The engine writes plain data in short pieces, and a replacer has the library write it all.
const identity = (_key, value) => value;
function check(name, value) {
  for (const gap of [undefined, 2, "→"]) {
    const text = gap ? JSON.stringify(value, null, gap) : JSON.stringify(value);
    if (text !== JSON.stringify(value, identity, gap)) console.log(name, "differs with", gap);
  }
}
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

for (const length of [250, 253, 254, 505, 508, 509]) {
  for (const end of ["\n", "\x01", "😀", "\ud83d", "中"]) {
    const text = "x".repeat(length) + end + end;
    if (JSON.parse(JSON.stringify([text]))[0] !== text) console.log("changed", length, end);
  }
}
console.log(JSON.stringify(['"\\/\b\f\n\r\t\0\x1f\x7f', "\ud800", "\udc00\ud800", "😀"]));

const many = (length, make) => Array.from({ length }, (_, index) => make(index));
check(
  "rows",
  many(30, (id) => ({ id, name: `né${id}`, none: undefined, at: [id / 8, []] })),
);
check("fractions", [many(80, (index) => index + 0.5)]);
check("omitted", Object.fromEntries(many(40, (index) => [`k${index}`, undefined])));
check(
  "nested",
  many(11, () => 0).reduce((inner) => [{ inner }], {}),
);

class Secret {
  #hidden = 1;
  shown = this.#hidden;
}
class Custom {
  toJSON(key) {
    return `custom ${key}`;
  }
}
const removed = { a: 1, b: 2, c: 3 };
delete removed.b;
const unusual = [
  [1, , undefined, () => {}, Symbol(), NaN, -Infinity, -0],
  { method() {}, [Symbol()]: 1, last: 2 },
  { b: 1, 2: 2, 1: 3 },
  { b: 1, 3000000000: 2, "2024-01-01": 3 },
  Object.defineProperty({ a: 1 }, "hidden", { value: 2 }),
  Object.defineProperty({ a: 1 }, "toJSON", { value: () => "hidden toJSON" }),
  Object.assign([1], { toJSON: () => "array's toJSON" }),
  { toJSON: 1 },
  {
    get got() {
      return [1];
    },
  },
  Object.create(new Proxy({}, { get: () => () => "proxy's toJSON" })),
  new Proxy([{ a: 1 }], {}),
  Object.create(null),
  [new Secret(), new Custom(), removed, new Date(0), new Map(), Object("s"), new Uint8Array(1)],
];
for (const value of unusual) console.log(JSON.stringify({ first: 1, value, last: [value] }));
check("unusual", unusual);

// Keys and lengths are those from before a member changed its holder.
const changing = {
  a: { toJSON: () => (delete changing.b, (changing.d = changing.c = 9)) },
  b: 2,
  c: 3,
};
const shrinking = [{ toJSON: () => (shrinking.length = 2) }, 1, 2, 3];
const growing = [{ toJSON: () => growing.push(5) }, 1];
console.log(JSON.stringify([changing, shrinking, growing]));

const cycle = { list: [] };
cycle.list.push(cycle);
const fleeting = {
  get child() {
    delete this.child;
    return { parent: this };
  },
};
console.log([cycle, fleeting, [1n]].map((value) => attempt(() => JSON.stringify(value))).join());

Object.prototype.toJSON = () => "everything";
console.log(JSON.stringify([1]));
delete Object.prototype.toJSON;
Array.prototype[1] = "inherited";
const text = JSON.stringify([0, , 2]);
delete Array.prototype[1];
console.log(text);
