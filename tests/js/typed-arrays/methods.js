const fresh = () => Int16Array.of(5, 1, 4, 2, 3);
console.log(
  fresh().fill(7, 1, -1),
  fresh().copyWithin(1, 0),
  fresh().copyWithin(0, 2),
  fresh().reverse(),
);
console.log(
  fresh().slice(1, 3),
  fresh().map((x) => x * 2),
  fresh().filter((x) => x & 1),
);
console.log(
  fresh().toSorted((a, b) => b - a),
  Float64Array.of(NaN, 10, 0, -0, 9, -Infinity).sort(),
);
console.log(
  fresh().join("-"),
  `${fresh()}`,
  fresh().indexOf(4),
  fresh().at(-1),
  [...fresh().entries()][1],
);

const whole = fresh();
const part = whole.subarray(1, 4);
part.set([8, 9], 1);
console.log(whole, part.byteOffset, part.byteLength, part.buffer === whole.buffer);

const bytes = Uint8Array.of(1, 2, 3, 4, 0, 0, 0, 0);
new Uint16Array(bytes.buffer).set(bytes.subarray(0, 4));
console.log(bytes.join());
