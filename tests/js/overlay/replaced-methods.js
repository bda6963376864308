const { map, sort, concat, join } = Array.prototype;
const { apply } = Reflect;
const fail = () => null.fails;
const owners = [Array.prototype, Function.prototype];
const names = ["push", "slice", "join", "call", "apply", Symbol.iterator];
const saved = owners.map((owner) => names.map((name) => owner[name]));
owners.forEach((owner) => names.forEach((name) => name in owner && (owner[name] = fail)));
const doubled = apply(map, apply(sort, [3, 1, 2], []), [(value) => value * 2]);
const text = apply(join, apply(concat, doubled, [Object.keys({ a: 1 })]), ["+"]);
const sum = ((left, right) => left + right).bind(null, 1)(2);
owners.forEach((owner, row) =>
  names.forEach((name, column) => name in owner && (owner[name] = saved[row][column])),
);
console.log(text, sum);
