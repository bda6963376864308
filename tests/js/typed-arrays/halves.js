// Each with the bits that IEEE 754 gives it: the ties, and both ends of the range.
const view = new DataView(new ArrayBuffer(2));
for (const [value, bits] of [
  [1, 0x3c00],
  [-0, 0x8000],
  [1 + 2 ** -11, 0x3c00],
  [1 + 2 ** -11 + 2 ** -52, 0x3c01],
  [1 + 3 * 2 ** -11, 0x3c02],
  [65519.99, 0x7bff],
  [-65520, 0xfc00],
  [Infinity, 0x7c00],
  [2 ** -14 - 2 ** -25, 0x0400],
  [2 ** -25, 0],
  [2 ** -25 + 2 ** -70, 1],
  [5e-324, 0],
]) {
  view.setFloat16(0, value);
  console.log(view.getUint16(0) === bits, view.getFloat16(0), Object.is(Math.f16round(value), view.getFloat16(0)));
}
console.log(Float16Array.of(0.1, NaN, -2).sort());
