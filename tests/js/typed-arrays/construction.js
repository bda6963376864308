const values = [-1.5, 2.5, 300, 2 ** 32 + 1];
for (const Type of [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
]) {
  console.log(new Type(values), Type.BYTES_PER_ELEMENT);
}
const buffer = new Uint8Array([1, 0, 2, 0, 3, 0]).buffer;
console.log(
  new Uint16Array(buffer, 2),
  new Uint16Array(buffer, 2, 1),
  new Int8Array(new Float32Array([1.5])),
);
console.log(
  new Uint8Array(),
  new Uint8Array(2),
  new Uint8Array({ length: 2, 1: 7 }),
  new Uint8Array(new Set([4])),
);
console.log(
  Int16Array.from("12", (digit, index) => digit * 10 + index),
  Int16Array.of(1, 2),
);
console.log(
  buffer,
  buffer.slice(-2),
  ArrayBuffer.isView(buffer),
  new (class Bytes extends Uint8Array {})(1),
);
for (const attempt of [
  () => Uint8Array(1),
  () => new Uint8Array(-1),
  () => new Uint16Array(buffer, 1),
  () => new Uint32Array(buffer),
  () => new Uint16Array(buffer, 8),
  () => new Uint16Array(buffer, 2, 3),
  () => new ArrayBuffer(2 ** 50),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name);
  }
}
console.log(new Uint8Array(2.5), new Uint8Array(-0.5), new Uint16Array(buffer, 2.5, 1.5));
console.log(
  new DataView(buffer, 2.5, 1.5).getUint8(0.5),
  new Uint8Array(buffer).subarray(0.5, 1.5),
);
