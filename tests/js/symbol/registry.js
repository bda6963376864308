function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

console.log(Symbol.for("a") === Symbol.for("a"), Symbol("a") === Symbol.for("a"));
console.log(
  Symbol.keyFor(Symbol.for("__proto__")),
  Symbol.keyFor(Symbol("a")),
  Symbol.keyFor(Symbol.iterator),
);
console.log(Symbol().description, Symbol("").toString(), Symbol.toStringTag.description);
console.log(
  attempt(() => new Symbol()),
  attempt(() => `${Symbol()}`),
);
console.log(Object(Symbol.match) == Symbol.match);
console.log(new Boolean(0).valueOf(), Boolean("0"), true.toString());
