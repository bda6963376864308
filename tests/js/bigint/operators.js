// Both sides of each change of form: an immediate, one limb, and several.
const values = [0n, -1n, 7n, 8388607n, -8388609n, 0x80000000n, -(2n ** 64n), 10n ** 30n + 1n];
for (const a of values) {
  let b = a;
  console.log(a, -a, ~a, b++, ++b, b--, --b, !a, typeof a, Number(a), a << 37n, a >> 5n, a << -70n);
  for (b of [3n, -8388608n, 0xffffffffffffffffn]) {
    console.log(" ", a + b, a - b, a * b, a / b, a % b, a & b, a | b, a ^ b, a < b, a === b);
  }
}
console.log(8388608n - 1n === 8388607n, 2n ** 64n - 2n ** 64n ? "set" : "zero", 0n ** 0n);
console.log((-1n) ** (2n ** 70n + 1n), (-3n) ** 41n, -5n >> (2n ** 70n), 0n << (2n ** 70n));

for (const other of [2 ** 53, 2 ** 53 + 2, 0.5, NaN, Infinity, "9007199254740993", "x", true, null]) {
  const big = 9007199254740993n;
  console.log(big == other, big < other, other < big, big >= other, big === other, 1n == other);
}
console.log(1n + "a", "a" + -(2n ** 140n), `${2n ** 100n}`, Object(2n) * 3n, 1n == Symbol());

function attempt(action) {
  try {
    console.log(action(1n));
  } catch (error) {
    console.log(error.name);
  }
}
attempt((x) => +x);
attempt((x) => x * 1);
attempt((x) => (x & x) | 0);
attempt((x) => ~x >> 0);
attempt((x) => +(x * x));
attempt((x) => +-x);
attempt((x) => x >>> x);
attempt((x) => x / 0n);
attempt((x) => 2n ** 80n % (x - x));
attempt((x) => x ** -x);
attempt((x) => Math.abs(x));
attempt((x) => x << (2n ** 40n));
attempt((x) => 3n ** (x << 40n));
attempt(() => [3n, 1n].sort((left, right) => left - right));
