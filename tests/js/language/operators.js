const values = [0, -0, 1.5, -7, "3", "", null, undefined, true, 2 ** 31];
for (const v of values) {
  console.log(v + 1, 1 + v, v - 1, 2 * v, v & 0xffffffff, v | 0, v << 33, v >> 1, v >>> 0, v ** 2, v % 2);
  console.log(v < 1, 1 <= v, v == 0, v === 0, v != null, v !== false, typeof v !== "object", v ?? "none");
}
console.log(1 / -0, 0 * -1, 1 << 31, -1 >>> 0, "a" + 1.5 + null, 7 % -4, ~5, NaN === NaN, void 0);
let a = null, b = 0, c = 1;
a ??= "a"; b ||= "b"; c &&= "c"; c ??= "unreached";
console.log(a, b, c, typeof missing, `${a}-${1 + 1}${""}`);
const o = { inner: { n: 1, get() { return this.n; } } };
console.log(o?.inner.n, o.none?.a.b.c, o.none?.(), o.inner.get?.(), (o.inner?.get)(), delete o.none?.a);
