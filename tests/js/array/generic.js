function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const like = { 0: "a", 2: "c", length: "3" };
console.log(
  [].push.call(like, "d"),
  [].shift.call(like),
  [].splice.call(like, 0, 1, "x", "y").length,
);
console.log(JSON.stringify(like), [].map.call("ab", (unit) => unit + unit).join());
console.log(attempt(() => [].push.call({ length: 2 ** 53 - 1 }, 1)));
console.log([].concat({ length: 1, 0: "spread", [Symbol.isConcatSpreadable]: true }).join());
class Stack extends Array {}
const stack = Stack.from(new Set([1, 2, 3]), (value) => value * 2);
const results = [
  stack,
  stack.map(String),
  stack.slice(1),
  stack.concat(8),
  stack.toSorted(),
  stack.splice(0, 1),
];
console.log(results.map((result) => `${result.constructor.name}(${result})`).join(" "));
const entries = stack.entries();
console.log(entries.next().value.join(), [...entries].length, stack.push(1), entries.next().done);
