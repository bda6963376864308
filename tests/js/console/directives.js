console.log("%s|%s|%s|%s", "a", -0, Symbol("s"), null, "rest", { a: 1 });
console.log("%s %s", { a: { b: 1 } }, { toString: () => "custom" });
console.log("%d %d %d %i %i %f", "0x10", {}, Symbol(), "12.9px", -0.5, "1.5e1x");
console.log("%j %O %c|", { a: [1] }, { a: "b" }, "color: red");
console.log("100%% %s %s %x %", "one");
console.log("100%%");
console.log(1, "%s", 2);

console.assert(true, "not shown");
