let writes = 0;
Object.defineProperty(Array.prototype, 1, {
  get: () => "inherited",
  set: () => writes++,
  configurable: true,
});
const results = [
  ["a", , "c"].slice().hasOwnProperty(1),
  ["a", , "c"].indexOf("inherited"),
  Object.keys({ x: 1, y: 2 }).join(),
  [3, 2, 1].toSorted().join(),
  writes,
];
const pushed = ["a"];
pushed.push("b");
delete Array.prototype[1];
console.log(results.join(" "), writes, pushed.length, pushed[1]);
