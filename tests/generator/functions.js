// Functions, and calls of them.
//
// A function can name only those that were made before it. So any recursion is through a `hook`,
// which spends the program's `fuel`.

import { iterable, maker, number, small, update, value } from "./expressions.js";
import { literal } from "./literals.js";
import { bindingPattern } from "./patterns.js";
import { between, chance, choose, oneOf, pick, times } from "./random.js";
import { callable, fresh, including, inner, log } from "./scope.js";
import { statements } from "./statements.js";

/** @import { DataKind, FunctionKind, Kind, Scope, Variable } from "./scope.js" */
/** @import { Maker } from "./expressions.js" */
/** @typedef {{ head: string, body: string, parameters: DataKind[], cost: number }} Parts */

export const KEYWORDS = {
  function: "function",
  generator: "function*",
  async: "async function",
  asyncGenerator: "async function*",
};

/** The body of a getter, a `valueOf` or the like. @type {(outer: Scope, result: Maker) => string} */
export function hook(outer, result) {
  const variables = outer.variables.filter((it) => it.name !== "arguments");
  const scope = { ...inner(outer), variables, members: [], depth: 0 };
  const effect = chance(70) ? update(scope, 1) : value(scope, 2);
  return `{ if (fuel-- < 0) return 0; ${log()}; ${effect}; return ${result(scope, 1)}; }`;
}

/** @type {(outer: Scope) => { scope: Scope, texts: string[], kinds: DataKind[], isSimple: boolean }} */
function parameters(outer) {
  const isSimple = chance(60);
  let scope = outer;
  /** @type {DataKind[]} */
  const kinds = times(chance(5) ? between(8, 20) : between(0, 4), () =>
    chance(55) ? "number" : "value",
  );
  const texts = kinds.map((kind) => {
    const name = fresh("p");
    const text = !isSimple && chance(50) ? `${name} = ${maker(kind)(scope, 2)}` : name;
    scope = including(scope, { name, kind, isWritable: true });
    return text;
  });
  if (!isSimple && chance(30)) {
    const { text, source, variables } = bindingPattern(scope, 1);
    texts.push(`${text} = ${source(scope)}`);
    scope = including(scope, ...variables);
  } else if (!isSimple && chance(50)) {
    const name = fresh("rest");
    texts.push(`...${name}`);
    scope = including(scope, { name, kind: "list" });
  }
  return { scope, texts, kinds, isSimple };
}

/** @type {(outer: Scope, kind: FunctionKind, isArrow: boolean, members?: string[]) => Parts} */
export function parts(outer, kind, isArrow, members = isArrow ? outer.members : []) {
  const variables = outer.variables.filter((it) => isArrow || it.name !== "arguments");
  const list = parameters({ ...inner(outer), variables, members, depth: outer.depth - 1 });
  const hasDirective = list.isSimple && chance(12);
  /** @type {Scope} */
  let scope = {
    ...list.scope,
    isStrict: outer.isStrict || hasDirective,
    canReturn: true,
    canYield: kind === "generator" || kind === "asyncGenerator",
    canAwait: kind === "async" || kind === "asyncGenerator",
  };
  if (!isArrow && chance(25)) {
    // A store to `arguments` may reach a parameter, which then holds any value.
    const loosened = scope.variables.slice(variables.length).filter((it) => it.kind === "number");
    const asValues = loosened.map((it) => /** @type {Variable} */ ({ ...it, kind: "value" }));
    scope = including(scope, ...asValues, { name: "arguments", kind: "list" });
  }
  const result = (/** @type {Scope} */ end) => `return ${value(end, 2)};`;
  const body = statements(scope, between(1, 5), chance(85) ? result : undefined).join("\n");
  return {
    head: `(${list.texts.join(", ")})`,
    body: `{${hasDirective ? ` "use strict";` : ""}\n${body}\n}`,
    parameters: list.kinds,
    cost: scope.work.cost,
  };
}

/** @type {(scope: Scope, kind: FunctionKind) => Parts & { text: string }} */
export function functionExpression(scope, kind) {
  const isArrow = (kind === "function" || kind === "async") && chance(60);
  const made = parts(scope, kind, isArrow);
  const text = isArrow
    ? `${kind === "async" ? "async " : ""}${made.head} => ${made.body}`
    : `${KEYWORDS[kind]} ${chance(30) ? fresh("own") : ""}${made.head} ${made.body}`;
  return { ...made, text };
}

/** There may be too few or too many. @type {(scope: Scope, kinds: DataKind[], size: number) => string} */
export function argumentList(scope, kinds, size) {
  const given = kinds.map((kind) => maker(kind)(scope, between(0, size - 1)));
  return choose(
    [12, () => given.join(", ")],
    [2, () => given.slice(0, -1).join(", ")],
    [2, () => [...given, "undefined", small(scope, size - 1)].join(", ")],
    [1, () => [...given, "undefined", `...${iterable(scope, size - 1, true)}`].join(", ")],
    [1, () => `...[${given.join(", ")}]`],
  );
}

/** @type {(scope: Scope, kind: Kind, size: number) => string | undefined} */
export function call(scope, kind, size) {
  const callee = size > 0 ? callable(scope, kind) : undefined;
  if (!callee) return undefined;
  const [{ name }, list] = [callee, argumentList(scope, callee.parameters ?? [], size)];
  if (kind === "class") return `new ${name}(${list})`;
  const lent = scope.variables.find((it) => it.name === "arguments");
  return choose(
    [14, () => `${name}(${list})`],
    [1, () => `${name}?.(${list})`],
    [1, () => `${name}.call(${literal()}, ${list})`],
    [1, () => `${name}.apply(null, [${list}])`],
    [1, () => `${name}.bind(null, ${list})()`],
    [4, () => lent && !callee.parameters?.includes("number") && `${name}.apply(null, arguments)`],
  );
}

/** @type {(scope: Scope, size: number) => string | undefined} */
export function method(scope, size) {
  const name = callable(scope, "instance")?.name;
  return name && `${name}${oneOf(". . ?.")}${pick(["m", "n"])}(${number(scope, size - 1)})`;
}

/** A function that is called where it stands. @type {Maker} */
export function anonymous(scope, size) {
  const made = functionExpression({ ...scope, depth: Math.min(scope.depth, 1) }, "function");
  scope.work.cost += made.cost * scope.repeats;
  return `(${made.text})(${argumentList(scope, made.parameters, size)})`;
}

/** A closure that is called once its scope, or its turn of a loop, is over. @type {(scope: Scope) => string} */
export function keptClosure(scope) {
  const inside = { ...inner(scope), depth: 0 };
  const results = times(between(1, 3), () => value(inside, between(0, 1)));
  return `later.push(() => [${results.join(", ")}])`;
}
