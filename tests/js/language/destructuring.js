function counting(limit) {
  let n = 0;
  return {
    [Symbol.iterator]() { return this; },
    next: () => ({ value: n, done: n++ >= limit }),
    return: () => (console.log("closed at", n), {}),
  };
}
const [a, , b = 9] = counting(5);
const [c, d = "default", ...none] = counting(1);
console.log(a, b, c, d, none);
for (const n of counting(5)) if (n === 1) break;
try {
  const [{ x } = null] = [undefined];
} catch (error) {
  console.log(error.name);
}
try {
  for (const n of counting(5)) throw "body";
} catch (error) {
  console.log(error);
}
const { p, ["q"]: { r = 3 } = {}, 0: zero, ...others } = { p: 1, 0: "zero", s: 4, t: 5 };
console.log(p, r, zero, others, { first: 0, ...others, ...null, ..."hi" });
let x = 1, y = 2;
const target = {};
[x, y, target.z, ...target.rest] = [y, x, 3, 4];
console.log(x, y, target, Math.max(...counting(4), 1), [0, ...[1, , 2]]);
function parameters(first, { second = first } = {}, read = () => first, ...rest) {
  var first = "body";
  return [first, second, read(), rest];
}
console.log(parameters(1), parameters(1, undefined, undefined, 4), parameters.length);
