console.log(
  Math.max(),
  Math.min(),
  Math.max(1, 2.5, -3),
  Math.min(1, "0"),
  Math.max(NaN, 1),
  Math.min(1, NaN),
);
console.log(
  Math.max(-0, 0),
  Math.max(0, -0),
  Math.min(0, -0),
  Math.min(-0, 0),
  Math.min("0", "-0"),
);
console.log(Math.imul(0xffffffff, 5), Math.imul(0x7fffffff, 2), Math.imul("3", 4.9), Math.imul(1));
console.log(
  Math.pow(2, 10),
  Math.pow("2", -1),
  Math.pow(1, Infinity),
  Math.sqrt(16),
  Math.sqrt(-1),
);
console.log(Math.hypot(), Math.hypot(3, 4, 12), Math.hypot(NaN, Infinity), Math.atan2(1, -1));
const names =
  "acos asin asinh atan atanh cbrt cos cosh exp expm1 log log10 log1p log2 sin sinh tan tanh";
for (const name of names.split(" ")) console.log(name, Math[name](0.3).toFixed(12));
console.log(Math.acosh(2).toFixed(12), Math.max.length, Math.hypot.length);
