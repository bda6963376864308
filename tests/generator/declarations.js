// Declarations. A block plans its own first, so that a use may come before one.

import { classDeclaration } from "./classes.js";
import { maker, number } from "./expressions.js";
import { KEYWORDS, argumentList, functionExpression, parts } from "./functions.js";
import { bindingPattern } from "./patterns.js";
import { between, chance, oneOf, pick, times } from "./random.js";
import { callable, find, fresh, including, log } from "./scope.js";

/** @import { DataKind, FunctionKind, Scope, Variable } from "./scope.js" */
/** @typedef {{ text: string, variables: Variable[] }} Declared */
/** @typedef {{ early: Variable[], declare: (scope: Scope) => Declared }} Plan */

/** @type {DataKind[]} */
const DATA = ["number", "number", "number", "number", "value", "value", "value", "object", "array"];
/** @type {DataKind[]} */
const RARE_DATA = ["typed", "typed", "bigint"];
/** @type {FunctionKind[]} */
const FUNCTIONS = [
  "function",
  "function",
  "function",
  "generator",
  "generator",
  "async",
  "asyncGenerator",
];

/** `taken` has the names that the block has declared. @type {(scope: Scope, taken: string[]) => Plan} */
export function planVariable(scope, taken) {
  const kind = pick(chance(12) ? RARE_DATA : DATA);
  const isScalar = kind === "number" || kind === "value" || kind === "bigint";
  const keyword = oneOf("let let let const var");
  const isShadowable = (/** @type {Variable} */ it) =>
    it.kind === kind && it.name.startsWith("x") && !taken.includes(it.name);
  const shadowed = keyword !== "var" && chance(6) ? find(scope, isShadowable) : undefined;
  const name = shadowed?.name ?? fresh(keyword === "var" ? "v" : "x");
  taken.push(name);
  const isConstant = keyword === "const";
  /** @type {Variable} */
  const variable = {
    name,
    kind,
    isConstant: isScalar && isConstant,
    isWritable: isScalar && !isConstant,
  };
  const isBare = isScalar && kind !== "bigint" && !isConstant && chance(10);
  return {
    early: [
      { ...variable, isEarly: keyword !== "var" || kind === "bigint" || !isScalar || chance(70) },
    ],
    declare(at) {
      const initializer = isBare ? "" : ` = ${maker(kind)(at, between(0, 2))}`;
      return { text: `${keyword} ${name}${initializer};`, variables: [variable] };
    },
  };
}

/** It is written now, and so may meet the block's variables before they are ready. @type {(scope: Scope) => Plan} */
export function planFunction(scope) {
  const [name, kind] = [fresh("f"), pick(FUNCTIONS)];
  const seen = scope.variables.map((it) =>
    it.isEarly && chance(25) ? { ...it, isEarly: false } : it,
  );
  const { head, body, parameters, cost } = parts({ ...scope, variables: seen }, kind, false);
  const variable = { name, kind, parameters, cost };
  const text = `${KEYWORDS[kind]} ${name}${head} ${body}`;
  return {
    early: [{ ...variable, isEarly: chance(60) }],
    declare: () => ({ text, variables: [variable] }),
  };
}

/** @type {(scope: Scope) => Declared} */
export function declareFunction(scope) {
  const [name, kind] = [fresh("f"), pick(FUNCTIONS)];
  const { text, parameters, cost } = functionExpression(scope, kind);
  return {
    text: `${oneOf("const let var")} ${name} = ${text};`,
    variables: [{ name, kind, parameters, cost }],
  };
}

/** With an instance of it. @type {(scope: Scope) => Declared} */
export function declareClass(scope) {
  const { text, variable } = classDeclaration(scope, fresh("C"));
  if (!callable({ ...scope, variables: [variable] }, "class"))
    return { text, variables: [variable] };
  const name = fresh("o");
  const instance = `const ${name} = new ${variable.name}(${argumentList(scope, ["number"], 2)});`;
  return {
    text: `${text}\n${instance}\n${log(`${name}.n(${number(scope, 1)})`, name)};`,
    variables: [variable, { name, kind: "instance", cost: variable.cost }],
  };
}

/** @type {(scope: Scope) => Declared} */
export function declarePattern(scope) {
  const { text, source, variables } = bindingPattern(scope, 1);
  return { text: `${oneOf("let var")} ${text} = ${source(scope)};`, variables };
}

/** Variables that are all live at once: at times, more than a frame has registers. @type {(scope: Scope) => Declared} */
export function declareCrowd(scope) {
  let seen = scope;
  /** @type {Variable[]} */
  const variables = times(chance(50) ? between(230, 290) : between(12, 40), () => ({
    name: fresh("r"),
    kind: "number",
    isWritable: true,
  }));
  const lines = variables.map((variable) => {
    const line = `${variable.name} = ${chance(90) ? `fuel * 0 + ${between(0, 999)}` : number(seen, 1)}`;
    seen = including(seen, variable);
    return line;
  });
  return { text: `let ${lines.join(", ")};`, variables };
}
