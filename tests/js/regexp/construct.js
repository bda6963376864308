const show = (...values) => console.log(JSON.stringify(values));
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const literal = /a/gi;
show(RegExp(literal) === literal, new RegExp(literal) === literal, `${new RegExp(literal, "y")}`);
show(
  `${new RegExp()}`,
  new RegExp("a/b[/]\\/\n\\\n\u2028").source,
  new RegExp("", "yusmigd").flags,
);
show(RegExp.prototype.source, RegExp.prototype.global, literal.ignoreCase, literal.sticky);
show(Object.getOwnPropertyDescriptor(literal, "lastIndex"));
show([["("], ["a", "gg"], ["a", "x"], ["a**"]].map(([a, b]) => attempt(() => new RegExp(a, b))));
show(`${RegExp({ [Symbol.match]: true, source: "b+", flags: "m" })}`);
show(
  `${literal.compile("c", "m")}`,
  literal.test("C"),
  new RegExp("[a-c]".repeat(20)).test("abc".repeat(7)),
);
