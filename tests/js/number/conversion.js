console.log(Number(), Number(undefined), Number(" 0b11 "), Number("1x"), Number([5]), Number(null));
console.log(new Number(2) + 1, Number.prototype.valueOf(), Number.length, Number.EPSILON);
console.log(
  parseInt("  -0x1fz"),
  parseInt("z", 36),
  parseInt("12", 2),
  parseInt("1", 1),
  parseInt("-0"),
);
console.log(
  parseFloat(".5e1x"),
  parseFloat("-Infinityx"),
  parseFloat("x"),
  Number.parseInt === parseInt,
);
console.log(isNaN("x"), Number.isNaN("x"), isFinite("1"), Number.isFinite("1"), isFinite(Infinity));
console.log([1, -0, 1.5, 2 ** 53, Infinity, "1"].map(Number.isInteger));
console.log([2 ** 53 - 1, 2 ** 53, 1 - 2 ** 53].map(Number.isSafeInteger));
