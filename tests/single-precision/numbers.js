// Values come out of arrays, so that the compiler works nothing out for itself.
const [tenth, fifth, one, three, time] = [0.1, 0.2, 1, 3, 1766707199999];
console.log(tenth + fifth, one / three, tenth * three - one, -tenth, 1e20 * one, 1e39 * one);
console.log(
  tenth + fifth === 0.3,
  tenth < fifth,
  fifth <= tenth,
  !(tenth - tenth),
  one / -(tenth * 0),
);
console.log(Math.PI, Math.sqrt(2 * one), Number.MAX_VALUE, Number.MIN_VALUE, Number.EPSILON);
console.log(JSON.stringify(JSON.parse("[0.123456789012,1e-7]")), (one / three).toExponential());
console.log(new Float64Array([one / three])[0], new Map([[tenth, "found"]]).get(one / 10));
console.log((1e21 * one).toFixed(1), tenth.toFixed(10));

// Whole numbers stay exact.
console.log(-one >>> 0, time + 1, time + fifth * 5000, time + tenth, 94906265 * (94906265 * one));
console.log(Math.floor(time / 1000), Math.floor(time / 86400000), ((99999999 * one) / 10) | 0);
console.log(new Date(time).toISOString(), new Date(-time).toISOString(), Date.UTC(2026, 11, 26));

const randoms = Array.from({ length: 50 }, Math.random);
console.log(randoms.every((number) => number < 1 && Number.isInteger(number * 2 ** 24)));
setTimeout(() => console.log("woken"), 1.5);
