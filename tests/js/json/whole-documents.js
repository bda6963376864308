// A document must read the same whether the engine takes it whole or the library token by token.
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}
const read = (text) => attempt(() => JSON.stringify(JSON.parse(text)));

const numbers = "0 -0 -0.0 0.1 -12.5 999999999 1000000000 0.00000001 1.23456789 2e3 2.5E-1 1.0";
for (const text of numbers.split(" ")) {
  if (!Object.is(JSON.parse(`[${text}]`)[0], Number(text))) console.log("misread", text);
}
const invalid = "[01] [-] [1.] [.5] [1.5.] [-01] [1e] [,1] [1,] [1} [tru] [1 [[] [1]] {,} {1:1} {";
console.log(invalid.split(" ").filter((text) => read(text) !== "SyntaxError"));
const members = [
  '{"a":1,}',
  '{"a"1}',
  '{"a":}',
  '{"a":1]',
  '["\\x"]',
  '["\\u12"]',
  '["\t"]',
  '["a',
];
console.log(members.map(read).join());
console.log(
  read('["\\"\\\\\\/\\b\\f\\n\\r\\t", "\\u00e9\\u4E2d", "\\ud83d\\ude00", "\\n", "", "Ω"]'),
);
console.log(
  read('{"a\\\\b":1,"a\\b":2,"\\u0061":3,"a":4,"7":5,"":6,"4000000000":7,"__proto__":8}'),
);
console.log(read(' [ [ ] , { } , [ { "[" : "{" } ] ] '));

// Members on either side of the longest that is taken at once.
for (const length of [2043, 2044, 2045, 2046, 2047, 2048, 2049]) {
  const [text, number] = [`["${"x".repeat(length)}",1]`, `[${" ".repeat(length)}12345]`];
  if (read(text) !== text || read(number) !== "[12345]") console.log("misread", length);
}

// Objects keep working when they have more properties than they were made for, or get more later.
for (const count of [0, 1, 11, 12, 13, 33, 60]) {
  const keys = Array.from({ length: count }, (_, index) => `k${index}`);
  const text = `{${keys.map((key) => `"${key}":"${key}"`)}}`;
  const object = JSON.parse(`[${text},${text}]`)[1];
  object.later = "later";
  if (`${Object.values(object)}` !== `${[...keys, "later"]}`) console.log("lost some of", count);
}

let depth = 0;
for (let list = JSON.parse("[".repeat(300) + "]".repeat(300)); list; list = list[0]) depth++;
console.log(depth);

Object.defineProperty(Object.prototype, "trap", { set: () => console.log("setter ran") });
Object.defineProperty(Array.prototype, 0, { set: () => console.log("setter ran"), configurable: true });
const [{ trap }] = JSON.parse('[{"trap":"defined"}]');
delete Array.prototype[0];
console.log(trap);
