console.table([{ id: 1, name: "日本" }, { id: 22, on: true }, 7]);
console.table({ hall: { x: 1, y: [1, 2] }, roof: { y: { a: 1, b: 2, c: 3 } } }, ["y", "z"]);
console.table([[1, "a"], [2, { long: "x".repeat(40), longer: "y".repeat(40) }]]);
console.table(new Map([["a", { b: {} }]]));
console.group("indented");
console.table(new Set([1n]));
console.groupEnd();
console.table([]);
console.table("not rows");
