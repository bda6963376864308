function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name);
  }
}
const buffer = new ArrayBuffer(8, { maxByteLength: 24 });
const tracking = new Uint16Array(buffer, 2);
const fixed = new Uint8Array(buffer, 4, 4).fill(7);
const view = new DataView(buffer, 1);
for (const length of [9, 10, 24, 7, 2, 1, 8]) {
  buffer.resize(length);
  tracking[3] = 258;
  console.log(length, tracking.length, tracking[3], fixed.length, fixed.byteOffset, fixed[0], 0 in fixed);
  attempt(() => `${[...tracking]} ${view.byteLength} ${view.getUint32(3)}`);
}
attempt(() => buffer.resize(25));
attempt(() => new ArrayBuffer(2, { maxByteLength: 1 }));
attempt(() => new ArrayBuffer(2).resize(2));

// A program's code may shrink the buffer in the middle of a method.
const bytes = new Uint8Array(buffer);
function shrinking(value) {
  buffer.resize(6);
  bytes.set([1, 2, 3, 4, 5, 6]);
  return { valueOf: () => (buffer.resize(3), value) };
}
for (const name of ["slice", "fill", "copyWithin", "includes"]) {
  const argument = shrinking(1);
  attempt(() => `${bytes[name](argument)}`);
}
const trigger = shrinking(0);
console.log(bytes.reduce((text, byte) => `${text} ${byte}${+trigger || ""}`, "visits"));
