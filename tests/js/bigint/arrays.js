function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name);
  }
}
const signed = new BigInt64Array([2n ** 63n, "5", true, { valueOf: () => -(2n ** 70n) - 1n }]);
console.log(signed.join(), new BigUint64Array(signed).join(), signed.toSorted().join());
console.log(signed.with(1, "7").fill(false, 3).join(), signed.indexOf(5n), signed.includes(5));
attempt(() => (signed[0] = 1));
attempt(() => (signed[9] = undefined));
attempt(() => (signed[0] = "x"));
attempt(() => (new Int8Array(1)[0] = 1n));
attempt(() => signed.set(new Int8Array(1)));

const view = new DataView(signed.buffer, 1);
view.setBigUint64(2, 0x8102030405060708n);
console.log(view.getBigInt64(2), view.getBigUint64(2, true), view.getUint8(2));
attempt(() => view.setBigInt64(0, 1));
attempt(() => view.setInt8(0, 1n));
attempt(() => view.getBigInt64(24));
