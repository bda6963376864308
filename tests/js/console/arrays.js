const range = (length, map) => Array.from({ length }, (_, index) => map(index));
console.log([], [1, , , 4, ,], new Array(5), Object.assign([1], { extra: true }));
console.log(Object.assign([], { 7: 1, 4000000000: 2 }), new (class List extends Array {})(2));
console.log(Object.setPrototypeOf([1], null), [[1, [2, [3, [4]]]]]);
console.log(
  range(6, (index) => index),
  range(7, (index) => index),
);
console.log(range(30, (index) => index ** 2));
console.log(range(101, (index) => index % 3));
console.log(range(10, (index) => "ab".repeat(index % 4)));
console.log(range(7, (index) => ({ index })));
console.log({ nested: range(9, (index) => index / 4) });
