function withStack(error, frames) {
  error.stack = `${error}${frames}`;
  return error;
}
const frames = "\n    at one (a.js:1)\n    at two (a.js:2)";
class ParseError extends Error {}
class Problem extends Error {}

console.log(withStack(new TypeError("bad"), frames));
console.log(withStack(new ParseError("bad"), ""), withStack(new Problem("bad"), ""));
console.log({ error: withStack(new Error("inner"), frames) });
console.log(withStack(Object.assign(new Error("bad"), { name: "Custom", code: 7 }), frames));
console.log(withStack(new Error("outer", { cause: withStack(new Error("why"), "") }), ""));
console.log(withStack(new AggregateError([1], "all"), ""));
