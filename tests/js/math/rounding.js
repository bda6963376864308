for (const x of [
  3,
  -0,
  0.5,
  -0.5,
  -2.5,
  0.49999999999999994,
  -(2 ** 31),
  2 ** 31 - 0.5,
  NaN,
  "-1.5",
]) {
  console.log(Math.floor(x), Math.ceil(x), Math.round(x), Math.trunc(x), Math.abs(x), Math.sign(x));
}
console.log(
  Math.floor(),
  Math.abs(),
  Math.fround(5.05),
  Math.clz32(1),
  Math.clz32(-1),
  Math.clz32(0),
);
