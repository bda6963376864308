function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name);
  }
}
const texts = ["", " -12 ", "0xFFffFFffFFffFFffFF", "0b101", "+007", "-0x1", "1n", "1.0", "0x", "-"];
for (const value of [...texts, true, -1e25, 0.5, null, Symbol()]) attempt(() => BigInt(value));
attempt(() => new BigInt(1));
attempt(() => JSON.stringify({ a: [1n] }));
attempt(() => JSON.stringify(Object(1n)));
attempt(() => (1n).toString(37));

const long = -(7n ** 60n);
for (const radix of [2, 7, 10, 16, 36]) console.log(long.toString(radix), (-1n).toString(radix));
for (const bits of [0, 1, 32, 33, 64, 200]) {
  console.log(BigInt.asIntN(bits, long), BigInt.asUintN(bits, long));
}
console.log(Number(2n ** 1024n), Number(-(2n ** 53n) - 1n), parseInt(12n), BigInt(`${long}`) === long);

const object = { 0x10n: "a", [long]: 1, [long * long]() {} };
object[long] += 1;
console.log(object, long in object, object.hasOwnProperty(long), ["x", "y"][1n]);
console.log(Object.getOwnPropertyDescriptor(object, long).value, delete object[long]);
console.log(Object.defineProperty([], 2n, { value: 1 }).length, Reflect.has([0], 0n));

const set = new Set([1, 1n, long, long + 0n]);
for (let index = 0n; index < 24n; index++) set.add(index % 12n << 40n);
console.log(set.size, set.has(5n << 40n), set.has(5 * 2 ** 40), [long].includes(long * 1n));
console.log([1n, Object(-2n)], Object.is(long, -(-long)), Object.prototype.toString.call(1n));
console.log("%d %i %s", 1n, 2n, 3n, (function () { return typeof this; }).call(1n));
