// Statements and blocks.

import * as declarations from "./declarations.js";
import { awaitable, condition, iterable, number, printable, update, value } from "./expressions.js";
import { call, keptClosure } from "./functions.js";
import { integer, literal } from "./literals.js";
import { loop } from "./loops.js";
import { below, between, chance, choose, oneOf, pick, times } from "./random.js";
import { find, fresh, including, inner, log } from "./scope.js";

/** @import { Scope, Variable } from "./scope.js" */
/** @import { Declared } from "./declarations.js" */

/**
 * The contents of a block: `count` statements, among declarations.
 * @type {(outer: Scope, count: number, last?: (scope: Scope) => string) => string[]}
 */
export function statements(outer, count, last) {
  /** @type {string[]} */
  const taken = [];
  const plans = times(between(0, Math.min(count + 1, 3)), () =>
    declarations.planVariable(outer, taken),
  );
  let scope = including(outer, ...plans.flatMap((plan) => plan.early));
  if (scope.depth > 0 && chance(15)) {
    const plan = declarations.planFunction(scope);
    scope = including(scope, ...plan.early);
    plans.push({ ...plan, declare: (at) => exercised(at, plan.declare(at)) });
  }
  const steps = plans.map((plan) => plan.declare);
  for (let left = count; left > 0; left--) {
    steps.splice(chance(75) ? steps.length : below(steps.length + 1), 0, step);
  }
  const lines = steps.map((declare) => {
    const { text, variables } = declare(scope);
    scope = including(scope, ...variables);
    return text;
  });
  const own = scope.variables.filter(
    (it) => !outer.variables.includes(it) && it.cost === undefined,
  );
  if (own.length > 0 && (own.length > 10 || chance(50))) lines.push(`${report(own)};`);
  return last ? [...lines, last(scope)] : lines;
}

/** @type {(variables: Variable[]) => string} */
export function report(variables) {
  const names = variables.map((it) => it.name);
  return names.length > 10 ? log(`[${names}].join()`) : log(...names);
}

/** @type {(scope: Scope) => Declared} */
function step(scope) {
  if (scope.depth > 0 && chance(9)) return exercised(scope, declarations.declareFunction(scope));
  if (scope.depth > 0 && chance(2)) return declarations.declareClass(scope);
  if (chance(5)) return declarations.declarePattern(scope);
  if (chance(0.4)) return declarations.declareCrowd(scope);
  return { text: statement(scope), variables: [] };
}

/** Follows a function with a use of it. @type {(scope: Scope, declared: Declared) => Declared} */
export function exercised(scope, { text, variables }) {
  const [callee] = variables;
  const data = scope.variables.filter((it) => it.cost === undefined);
  const uses = times(between(1, 2), () => use({ ...scope, variables: [...data, callee] }, callee));
  return {
    text: [text, ...uses.map((it) => (it && chance(70) ? guarded(it) : it))].join("\n"),
    variables,
  };
}

/** @type {(text: string) => string} */
export const guarded = (text) => `try { ${text} } catch (error) { log(-1, error); }`;

/** Calls a function, and drives what it returns. @type {(scope: Scope, callee: Variable) => string} */
function use(scope, { kind }) {
  const [called, name] = [call(scope, kind, 2), fresh("g")];
  if (!called) return "";
  const settled = (/** @type {string} */ promise) =>
    `${promise}.then((it) => ${log("it")}, (error) => log(-2, error));`;
  if (kind === "function") return `${log(called)};`;
  if (kind === "async") return settled(called);
  const resume = (/** @type {number} */ turn) => {
    const resumed = `${name}.${turn < 2 || chance(70) ? "next" : oneOf("return throw")}(${value(scope, 1)})`;
    return kind === "generator" ? guarded(`${log(resumed)};`) : settled(resumed);
  };
  return `{ const ${name} = ${called};\n${times(between(2, 7), resume).join("\n")} }`;
}

/** @type {(scope: Scope, last?: (scope: Scope) => string) => string} */
export function block(scope, last) {
  return `{\n${statements({ ...scope, depth: scope.depth - 1 }, between(1, 3), last).join("\n")}\n}`;
}

/** @type {(scope: Scope) => string} */
export function statement(scope) {
  const nests = scope.depth > 0;
  // Node 20 does not close an iterator that lacks `throw` when an async generator passes one on.
  const delegate = () =>
    scope.canAwait
      ? (call(scope, "asyncGenerator", 2) ??
        call(scope, "generator", 2) ??
        `(function* () { yield 1; })()`)
      : iterable(scope, 2);
  return choose(
    [12, () => `${log(...times(between(1, 3), () => printable(scope, between(1, 3))))};`],
    [10, () => `${update(scope, between(1, 3))};`],
    [2, () => `void ${value(scope, 2)};`],
    [3, () => `${keptClosure(scope)};`],
    [
      4,
      () =>
        (scope.exits.length > 0 || scope.canReturn) && `if (${condition(scope, 1)}) ${exit(scope)}`,
    ],
    [6, () => scope.canYield && `${log(`yield ${value(scope, 1)}`)};`],
    [2, () => scope.canYield && `${log(`yield* ${delegate()}`)};`],
    [6, () => scope.canAwait && `${log(`await ${awaitable(scope, 1)}`)};`],
    [1, () => chance(30) && evaluation(scope)],
    [
      4,
      () =>
        nests &&
        `if (${condition(scope, 2)}) ${block(scope)}${chance(50) ? ` else ${block(scope)}` : ""}`,
    ],
    [9, () => nests && scope.repeats < 64 && loop(scope)],
    [7, () => nests && attempt(scope)],
    [3, () => nests && selection(scope)],
    [1, () => nests && labelled(scope)],
    [1, () => nests && !scope.isStrict && withObject(scope)],
  );
}

/** @type {(scope: Scope) => string} */
function exit(scope) {
  return choose(
    [8, () => pick(scope.exits)?.concat(";")],
    [3, () => scope.canReturn && `return${chance(85) ? ` ${value(scope, 1)}` : ""};`],
    [1, () => `throw ${value(scope, 1)};`],
  );
}

/** @type {(scope: Scope) => string} */
function attempt(scope) {
  const leaving = (/** @type {number} */ percent) => (/** @type {Scope} */ end) =>
    chance(percent) ? `${chance(60) ? `if (${condition(end, 1)}) ` : ""}${exit(end)}` : "";
  const throwing = (/** @type {Scope} */ end) =>
    choose(
      [2, () => `throw ${value(end, 1)};`],
      [2, () => `if (${condition(end, 1)}) throw ${value(end, 1)};`],
      // The assignment is abandoned half way.
      [
        2,
        () =>
          `${update(end, 1)}, ${update(end, 1)} + ${oneOf("null.a undeclared Symbol()")}, ${update(end, 1)};`,
      ],
      [3, () => leaving(50)(end)],
    );
  const name = fresh("e");
  const handler = () =>
    block(including(scope, { name, kind: "value", isWritable: true }), leaving(15));
  const caught = () =>
    chance(85) ? `catch (${name}) { ${log(name)}; ${handler()} }` : `catch ${block(scope)}`;
  const finalizer = () => `finally ${block(scope, leaving(20))}`;
  return choose(
    [3, () => `try ${block(scope, throwing)} ${caught()}`],
    [3, () => `try ${block(scope, leaving(60))} ${finalizer()}`],
    [3, () => `try ${block(scope, throwing)} ${caught()} ${finalizer()}`],
  );
}

/** Eight integers or more are searched by halves. @type {(outer: Scope) => string} */
function selection(outer) {
  const scope = { ...outer, depth: outer.depth - 1, exits: [...outer.exits, "break"] };
  const isSearched = chance(40);
  const test = () =>
    isSearched || chance(60) ? integer(-2, 9) : chance(50) ? literal() : value(scope, 1);
  const labels = times(isSearched ? between(8, 12) : between(1, 4), () => `case ${test()}:`);
  if (chance(75)) labels.splice(below(labels.length + 1), 0, "default:");
  // The cases share one scope, so a jump to one may skip a declaration.
  const shared = isSearched || chance(70) ? [] : statements(scope, 2);
  const clause = (/** @type {string} */ label) =>
    `${label} ${shared.shift() ?? (isSearched ? `${log()};` : statement(scope))}${chance(50) ? " break;" : ""}`;
  const subject = chance(60) ? `${number(outer, 1)} % ${integer(3, 10)}` : value(outer, 1);
  return `switch (${subject}) {\n${[...labels.map(clause), ...shared].join("\n")}\n}`;
}

/** @type {(scope: Scope) => string} */
function labelled(scope) {
  const label = fresh("block");
  return `${label}: ${block({ ...scope, exits: [...scope.exits, `break ${label}`] })}`;
}

/** @type {(scope: Scope) => string} */
function withObject(scope) {
  const hidden = find(scope, (it) => it.kind === "number" && it.isWritable)?.name ?? "unused";
  return `with ({ ${hidden}: ${number(scope, 1)} }) ${block(scope)}`;
}

/** A direct `eval` keeps every variable that it can see out of the registers. @type {(scope: Scope) => string} */
function evaluation(scope) {
  const code = update(
    { ...inner(scope), work: scope.work, repeats: scope.repeats, members: [], depth: 0 },
    2,
  );
  return `${log(`eval(${JSON.stringify(code)})`)};`;
}
