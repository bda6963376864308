const view = new DataView(new ArrayBuffer(10), 1);
view.setUint32(0, 0x01020384);
view.setInt16(5, -2, true);
console.log(
  view.getUint16(1),
  view.getUint16(1, true),
  view.getInt8(3),
  view.getUint32(3),
  view.getInt32(3),
);
view.setFloat64(1, Math.PI);
console.log(view.getFloat64(1), view.getFloat32(1), view.getUint8(1));
view.setFloat32(0, 0.1, true);
console.log(view.getFloat32(0, true));
for (const index of [-1, 5, 6]) {
  try {
    console.log(typeof view.getInt32(index));
  } catch (error) {
    console.log(error.name);
  }
}
