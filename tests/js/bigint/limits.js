// Both sides of the limit of 2^20 bits. Each refusal comes before any long work.
function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(`${error}`);
  }
}
const top = 1n << 1048574n;
attempt(() => (top - 1n + top) >> 1048570n);
attempt(() => (-top - top) >> 1048570n);
attempt(() => BigInt.asIntN(2 ** 53 - 1, -1n));
attempt(() => top + top);
attempt(() => -(-top - top));
attempt(() => top * top);
attempt(() => 3n ** 700000n);
attempt(() => BigInt.asUintN(2 ** 53 - 1, -1n));
