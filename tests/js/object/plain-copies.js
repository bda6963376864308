// Spread, rest, `assign`, `values` and `entries`, on either side of what the engine does by itself.
const log = [];
const show = (...values) => console.log(JSON.stringify(values), log.splice(0).join());
const symbol = Symbol();
const sources = [
  { a: 1, b: 2.5, c: "x" },
  { a: 1, 0: 2, [symbol]: 3 },
  { a: 1, 3000000000: 2 },
  Object.defineProperty({ a: 1 }, "hidden", { value: 2 }),
  {
    a: 1,
    get b() {
      log.push("got");
      return delete this.missing;
    },
  },
  new (class {
    #secret = 1;
    a = this.#secret;
  })(),
  JSON.parse('{"a":1,"__proto__":{"b":2}}'),
  [1, 2],
];
for (const source of sources) {
  const { a: _, [0]: __, ...rest } = source;
  const assigned = Object.assign({}, source);
  show(
    { ...source, z: 0 },
    { z: 0, a: 0, ...source },
    rest,
    assigned,
    assigned.b,
    assigned[symbol],
  );
  show(Object.values(source), Object.entries(source));
}

const wide = Object.fromEntries(Array.from({ length: 33 }, (_, index) => [`k${index}`, index]));
const { k0, ...narrower } = wide;
show(Object.keys({ ...wide }).length, Object.keys({ ...narrower, k0, last: 1 }).slice(-3));

const source = { a: 1, b: 2, c: 3 };
const target = {
  set b(value) {
    log.push(`set ${value} after ${this.a}`);
    source.c = 4;
  },
};
show(Object.assign(Object.create(target), source));
for (const locked of [
  Object.freeze({ a: 0 }),
  Object.seal({ a: 0 }),
  Object.preventExtensions({}),
]) {
  try {
    Object.assign(locked, source);
  } catch (error) {
    show(error.name, locked);
  }
}
show(Object.assign(Math, { tau: 6 }).tau, Object.assign(source, source));
