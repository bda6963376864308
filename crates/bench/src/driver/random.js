// The programs' checks expect Octane's sequence: Jenkins' 32-bit hash, iterated from this seed.
var randomState = 49734321;

Math.random = function () {
  var x = randomState;
  x = (x + 0x7ed55d16 + (x << 12)) | 0;
  x = x ^ 0xc761c23c ^ (x >>> 19);
  x = (x + 0x165667b1 + (x << 5)) | 0;
  x = (x + 0xd3a2646c) ^ (x << 9);
  x = (x + 0xfd7046c5 + (x << 3)) | 0;
  randomState = x ^ 0xb55a4f09 ^ (x >>> 16);
  return (randomState & 0xfffffff) / 0x10000000;
};
