"use strict";

function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

function list(...values) {
  return `${this}:${values.length}:${values}`;
}
console.log(list.call(), list.call(1, 2, 3), list.call.call(list, 4, 5));
console.log(list.apply(1), list.apply(1, [2, , 4]), list.apply(1, { length: 1, 0: "a" }));
console.log(
  list.apply.apply(list, [1, [2]]),
  attempt(() => list.apply(1, 2)),
);
console.log(
  Math.max.apply(
    null,
    Array.from({ length: 300 }, (_, index) => index),
  ),
);
console.log(Function.prototype(), typeof Function.prototype, `${Math.max}`);
console.log(
  attempt(() => list.caller),
  attempt(() => list.call.call({})),
);
