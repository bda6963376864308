class Point {
  constructor() {
    this.x = 1;
  }
}
console.log({}, new Point(), Point.prototype, { constructor() {} }, Math);
console.log({ a: { b: { c: { d: 1 }, list: [1], point: new Point(), none: {}, empty: [] } } });
const bare = Object.assign(Object.create(null), { x: 1 });
console.log(Object.create(null), bare, [[[bare]]], Object.create(Object.create(null)));
console.log({ get a() {}, set b(v) {}, get c() {}, set c(v) {} });
console.log(Object.create({ [Symbol.toStringTag]: "Tag" }), { [Symbol.toStringTag]: "Own" });
console.log({ first: "a".repeat(25), second: "b".repeat(25) });
console.log({ first: "a".repeat(24), second: "b".repeat(24) });
console.log({ outer: { first: "a".repeat(40), second: ["b".repeat(40), "c".repeat(40)] } });

const cycle = { inner: {} };
cycle.self = cycle;
cycle.inner.both = [cycle, cycle.inner];
console.log(cycle);

console.log(
  (function () {
    return arguments;
  })(1, "a"),
  (function* () {})(),
  /a+/gi,
);
console.log(Promise.resolve([1]), new Promise(() => {}));
const rejected = Promise.reject(3);
rejected.catch(() => {});
console.log(rejected);
