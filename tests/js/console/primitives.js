console.log();
console.log("text", 1, -0, 1.5, NaN, -Infinity, true, null, undefined, Symbol("s"), Symbol());
console.log([
  -0,
  "",
  "it's",
  `"it's"`,
  "`'\"",
  "\n\t\\\x00\x7f\x0b",
  "\ud800",
  "😀",
  Symbol.iterator,
]);
console.log([`${"first line ".repeat(5)}\n${"second line ".repeat(3)}`]);
console.log({ plain_1: 1, "a-b": 2, 3: 3, "": 4, $: 5, [Symbol("k")]: 6, ["__proto__"]: 7 });
