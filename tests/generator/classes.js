// Classes. Each has the methods `m` and `n`, and `n` may call `m`.

import { number, small, update, value } from "./expressions.js";
import { argumentList, hook } from "./functions.js";
import { field } from "./literals.js";
import { between, chance, choose, times } from "./random.js";
import { callable, fresh, including, inner, log } from "./scope.js";
import { statements } from "./statements.js";

/** @import { Scope, Variable } from "./scope.js" */

/** @type {(outer: Scope, name: string) => { text: string, variable: Variable }} */
export function classDeclaration(outer, name) {
  const variables = outer.variables.filter((it) => it.name !== "arguments");
  const base = {
    ...inner(outer),
    variables,
    members: [],
    isStrict: true,
    depth: Math.min(outer.depth - 1, 1),
  };
  const parent = chance(60) ? callable(base, "class") : undefined;
  const members = ["this.a", "this.b", "this.#p", "this.#q", ...(parent ? ["super.c"] : [])];
  const inside = { ...base, members };

  const body = (/** @type {(scope: Scope) => string} */ result) => {
    const parameter = fresh("p");
    const scope = including(inside, { name: parameter, kind: "number", isWritable: true });
    const lines = statements(
      { ...scope, canReturn: true },
      between(0, 2),
      (end) => `return ${result(end)};`,
    );
    return `(${parameter}) {\n${lines.join("\n")}\n}`;
  };
  const constructor = () => {
    const parameter = fresh("p");
    const early = including(base, { name: parameter, kind: "number", isWritable: true });
    const lines = [
      chance(3) ? `${log("this.a")};` : "",
      parent ? `super(${argumentList(early, ["number"], 2)});` : "",
      ...times(between(0, 3), () => `this.${field()} = ${value({ ...early, members }, 1)};`),
      chance(20) ? `${log(`new.target === ${name}`)};` : "",
    ];
    return `constructor(${parameter}) { ${lines.join(" ")} }`;
  };
  const accessor = (/** @type {string} */ key) =>
    `get ${key}() ${hook(base, value)}\nset ${key}(_) ${hook(base, small)}`;
  const extra = () =>
    choose(
      [3, () => `${field()} = ${value(inside, between(0, 2))};`],
      [1, () => `[${log(`"${field()}"`)}] = ${value(inside, 1)};`],
      [1, () => `static ${field()} = ${value(base, 1)};`],
      [1, () => `static { ${update(base, 2)}; }`],
    );
  const lines = [
    `#p${chance(70) ? ` = ${value(base, 1)}` : ""};`,
    chance(70) ? `#q = ${small(base, 0)};` : accessor("#q"),
    ...times(between(0, 3), extra),
    chance(50) ? accessor("c") : "",
    chance(75) ? constructor() : "",
    `m${body((end) => (parent && chance(60) ? `super.m(${number(end, 1)})` : value(end, 2)))}`,
    `#r${body((end) => value(end, 1))}`,
    `n${body((end) => `this.${chance(50) ? "m" : "#r"}(${number(end, 1)})`)}`,
  ];
  outer.work.cost += base.work.cost * outer.repeats;
  return {
    text: `class ${name}${parent ? ` extends ${parent.name}` : ""} {\n${lines.join("\n")}\n}`,
    variable: { name, kind: "class", parameters: ["number"], cost: base.work.cost },
  };
}
