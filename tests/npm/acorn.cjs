// Parses a module, counts its nodes, and reports a syntax error.
const acorn = require("acorn");

const source = `
import { read } from "./sensor.js";
export class Größe extends Base {
  static #count = 0;
  async *values({ limit = 0x10, ...rest } = {}) {
    for await (const value of read(rest)) if (value?.ok ?? /^(?<n>\\d+)$/u.test(value)) yield \`\${value}\`;
  }
}
label: for (let i = 1_000; i--; ) { try { continue label; } catch { /* nothing */ } }
`;
const comments = [];
const options = { ecmaVersion: "latest", sourceType: "module", locations: true };
const tree = acorn.parse(source, { ...options, onComment: comments });
const counts = {};
const text = JSON.stringify(tree, (key, value) => {
  if (value instanceof acorn.Node) counts[value.type] = (counts[value.type] ?? 0) + 1;
  return value;
});
console.log(counts, comments[0].value);
console.log(text);
console.log([...acorn.tokenizer("a /= 2; /=/g", options)].map((token) => token.type.label));
try {
  acorn.parse("let a;\nlet a;", options);
} catch (error) {
  console.log(error.name, error.message, error.loc);
}
