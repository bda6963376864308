console.log(
  new Map([[1, 2]]).entries(),
  new Map([[1, 2]]).keys(),
  new Set([1]).values(),
  new Set().values(),
);
console.log(Array.from({ length: 8 }, (_, index) => "漢".repeat(index % 3)));
console.log(new Number(-0), new String("ab"), new Boolean(false), Object(Symbol("s")));
console.log(Object.assign(new String("ab"), { x: 1 }), new (class Big extends Number {})(1));
console.log(new DataView(new ArrayBuffer(10), 1));
console.log(new WeakMap([[{}, 1]]), new WeakSet());
