function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name);
  }
}
const bytes = Uint8Array.of(1, 2, 3, 4);
const view = new DataView(bytes.buffer);
const moved = bytes.buffer.transfer();
bytes[0] = 9;
console.log(bytes.buffer.detached, moved.detached, bytes.length, bytes[0], Object.keys(bytes), moved);
attempt(() => view.getInt8(0));
attempt(() => view.byteLength);
attempt(() => bytes.join());
attempt(() => new Uint8Array(bytes.buffer));
attempt(() => bytes.buffer.transfer());
console.log(moved.transfer(6), moved.byteLength);

const resizable = new ArrayBuffer(2, { maxByteLength: 4 });
attempt(() => resizable.transfer(5));
const longer = resizable.transfer(3);
console.log(resizable.resizable, resizable.maxByteLength, longer.resizable, longer.maxByteLength);
console.log(longer.transferToFixedLength(9).resizable, longer.detached);
