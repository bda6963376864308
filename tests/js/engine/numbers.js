// Results at the edges of the 31-bit integers of the heap and the 32-bit ones of registers.
const edges = [0, -0, 1, -1, 2 ** 30 - 1, 2 ** 30, -(2 ** 30), -(2 ** 30) - 1, 2 ** 31 - 1, -(2 ** 31), 2 ** 32, 0.5, NaN];
const show = (value) => (Object.is(value, -0) ? "-0" : String(value));
const operators = [
  (a, b) => a + b, (a, b) => a - b, (a, b) => a * b, (a, b) => a / b, (a, b) => a % b,
  (a, b) => a << b, (a, b) => a >>> b, (a, b) => a ^ b, (a, b) => +(a < b) + 2 * (a >= b) + 4 * (a === b),
];
for (const operator of operators) {
  let hash = 0;
  for (const a of edges) {
    for (const b of [0, -1, 2 ** 31 - 1, 0.5]) {
      const text = show(operator(a, b));
      hash = (hash * 31 + text.length + text.charCodeAt(0) + text.charCodeAt(text.length - 1)) | 0;
    }
  }
  console.log(hash);
}
console.log(edges.map((edge) => show(-edge)).join(" "));
console.log(edges.map((edge) => show(++edge)).join(" "));
console.log(edges.map((edge) => show(edge * 0)).join(" "));

// A NaN with any payload stays a number.
const bits = new Uint32Array([0xfffffff0, 0xffffffff, 8, 0xfffffffe]);
const floats = new Float64Array(bits.buffer);
console.log(floats[0], typeof floats[1], [floats[1] + 1], -floats[0]);
