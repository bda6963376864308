// Strict code may not assign to `arguments` or `eval`, but a pattern's default may read them.
"use strict";

function defaults() {
  let a, b, c, d;
  [a = arguments] = [];
  ({ b = eval, [typeof arguments]: c = () => [...arguments], ...d } = {});
  return [a.length, typeof b, c(), d, eval("[a = typeof arguments] = [], a")];
}
console.log(defaults(1, 2));

const verdict = (text) => {
  try {
    Function(`"use strict"; let a; ${text}`);
    return "fine";
  } catch (error) {
    return error.name;
  }
};
for (const text of [
  "[arguments] = []",
  "[arguments = 1] = []",
  "({ eval } = {})",
  "({ a: [...eval] } = {})",
  "[a = arguments++] = []",
  "[a = (eval) = 1] = []",
  "class A { field = [a = arguments] = [] }",
  "class A { static { [a = arguments] = [] } }",
  "class A { field = function () { [a = arguments] = [] } }",
]) {
  console.log(verdict(text), text);
}
