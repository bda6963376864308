// The engine answers these itself while the arguments are integers and nothing has been changed.
function attempt(action) {
  try {
    return `${action()}`;
  } catch (error) {
    return error.name;
  }
}
const make = (Type) => new Type([9, 1, 2, 3, 4, 5, 9]).subarray(1, 6);
const positions = [undefined, -9, -2, 0, 2, 5, 9];
const boxed = (position) => (position === undefined ? position : Object(position));
const methods = {
  subarray: (array, start, end) => [array.subarray(start, end), array.subarray(start).byteOffset],
  slice: (array, start, end) => [array.slice(start, end), array.slice(start).buffer.byteLength],
  fill: (array, start, end) => array.fill(-7.5, start, end),
  copyWithin: (array, to, start) => array.copyWithin(to, start, 4),
  set: (array, at, end) => (array.set(array.subarray(0, end), at), array),
  view: (array, offset, length) => new array.constructor(array.buffer, offset, length),
  dataView: (array, offset, length) => new DataView(array.buffer, offset, length).byteLength,
};
for (const [name, method] of Object.entries(methods)) {
  const array = make(name === "set" ? Float64Array : Int16Array);
  const run = (first, second) =>
    attempt(() => method(array.fill(1).fill(2, 1).fill(3, 3), first, second));
  for (const [index, first] of positions.entries()) {
    for (const second of [undefined, positions[(index + 2) % 7], positions[(index + 6) % 7]]) {
      if (run(first, second) !== run(boxed(first), boxed(second))) console.log(name, first, second);
    }
  }
}

const bytes = make(Uint8Array);
bytes.set([300, 1.5, , "7"], 1);
console.log(
  `${bytes}`,
  attempt(() => bytes.set([1, 2], 4)),
  attempt(() => bytes.set(make(Float32Array))),
  `${bytes}`,
);
console.log(
  attempt(() => new Uint16Array(new ArrayBuffer(5))),
  new Uint16Array(new ArrayBuffer(5), 2, 1).length,
);
console.log(
  attempt(() => new DataView(4)),
  attempt(() => new BigInt64Array(2).fill(1)),
  `${new BigInt64Array(2).fill(3n).slice(1)}`,
);

class Derived extends Uint8Array {}
const disguised = Object.setPrototypeOf(new Uint8Array(4), Int8Array.prototype);
const relabelled = Object.assign(new Uint8Array(4), { constructor: Derived });
const kinds = () =>
  [bytes, new Derived(4), disguised, relabelled].map((it) => it.subarray(1).constructor.name);
console.log(kinds().join());
Object.defineProperty(Object.getPrototypeOf(Uint8Array), Symbol.species, {
  value: Uint8ClampedArray,
});
console.log(kinds().join());

// A loop sees its buffer grow, shrink and go.
function visit(buffer, length, change) {
  const seen = [];
  const end = attempt(() => {
    for (const byte of new Uint8Array(buffer, 0, length)) if (seen.push(byte) === 1) change(buffer);
  });
  return `${seen.length} ${end}`;
}
const resizable = () => new ArrayBuffer(3, { maxByteLength: 8 });
console.log(
  visit(resizable(), undefined, (buffer) => buffer.resize(5)),
  visit(resizable(), undefined, (buffer) => buffer.resize(2)),
  visit(resizable(), 3, (buffer) => buffer.resize(2)),
  visit(new ArrayBuffer(3), 3, (buffer) => structuredClone(buffer, { transfer: [buffer] })),
);
structuredClone(bytes.buffer, { transfer: [bytes.buffer] });
console.log(
  [() => [...bytes], () => bytes.slice(), () => bytes.fill(0), () => bytes.set([])]
    .map(attempt)
    .join(),
);
console.log(
  [...new BigUint64Array(2)],
  attempt(() => Uint8Array.prototype.values.call([])),
);
