const show = (...values) => console.log(JSON.stringify(values));
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

show(JSON.parse(' { "a" : [1, -2.5e+2, 0, 1E2, true, false, null], "b": {}, "c": [ ] }\r\n'));
show(
  JSON.parse('"\\u03a9\\n\\/\\"\\\\ Ω😀"'),
  1 / JSON.parse("-0") < 0,
  JSON.parse("12345678901234567890"),
);
show(JSON.parse('{"a":1,"1":2,"a":3}'), Object.keys(JSON.parse('{"__proto__":1}')));
show(JSON.parse(`${" ".repeat(5000)}"${"x".repeat(5000)}"`).length);
const order = [];
const revived = JSON.parse('{"a":[1,2],"b":3}', (key, value) => {
  order.push(key);
  return value === 3 ? undefined : typeof value === "number" ? value * 2 : value;
});
show(revived, order);
const invalid = [
  "",
  "[1,]",
  "{a:1}",
  "01",
  "1.",
  "-",
  "+1",
  "tru",
  '"\n"',
  '"\\x"',
  '"\\u12"',
  '"a',
];
show(
  [...invalid, "[1}", "1 2", '{"a" 1}', "\u00a01", "1e"].map((text) =>
    attempt(() => JSON.parse(text)),
  ),
);
