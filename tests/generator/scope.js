// What the code at some place may use, and how much work it may still do.

import { chance, pick } from "./random.js";

/**
 * A variable holds only its kind, or undefined. Functions are never values, since their text differs
 * between engines. A list is `arguments` or a rest parameter.
 *
 * @typedef {"number" | "value" | "bigint" | "object" | "array" | "typed" | "list"} DataKind
 * @typedef {"function" | "generator" | "async" | "asyncGenerator"} FunctionKind
 * @typedef {DataKind | FunctionKind | "class" | "instance"} Kind
 *
 * @typedef {object} Variable
 * @property {string} name
 * @property {Kind} kind
 * @property {boolean} [isWritable]
 * @property {boolean} [isConstant] Assigning to it throws.
 * @property {boolean} [isEarly] Its declaration is yet to come.
 * @property {DataKind[]} [parameters]
 * @property {number} [cost] Of one call.
 *
 * @typedef {object} Scope
 * @property {Variable[]} variables
 * @property {number} depth How many more levels of statements may nest.
 * @property {number} repeats How often the loops of this function may come here.
 * @property {{ cost: number }} work What one call of this function does, at most.
 * @property {string[]} exits The statements that jump out of here.
 * @property {string[]} members The places that `this` and `super` lead to.
 * @property {boolean} isStrict
 * @property {boolean} [canReturn]
 * @property {boolean} [canYield]
 * @property {boolean} [canAwait]
 */

/** No function calls another if that would take it past this many operations. */
const MOST_WORK = 4000;

export const counts = { names: 0, sites: 0 };

/** @type {(prefix: string) => string} */
export const fresh = (prefix) => `${prefix}${counts.names++}`;

/** Numbers a place that prints, so that a line of the trace leads to it. @type {() => number} */
export const site = () => counts.sites++;

/** @type {(...values: string[]) => string} */
export const log = (...values) => `log(${[site(), ...values].join(", ")})`;

/** @type {(scope: Scope, ...variables: Variable[]) => Scope} */
export function including(scope, ...variables) {
  const outer = scope.variables.filter(({ name }) => variables.every((it) => it.name !== name));
  return { ...scope, variables: [...outer, ...variables] };
}

/** Prefers the nearest. @type {(scope: Scope, suits: (it: Variable) => unknown) => Variable | undefined} */
export function find(scope, suits) {
  const allowsEarly = chance(1.5);
  const all = scope.variables.filter((it) => suits(it) && (allowsEarly || !it.isEarly));
  return all.length > 0 ? pick(chance(65) ? all.slice(-4) : all) : undefined;
}

/** @type {(scope: Scope, ...kinds: Kind[]) => string | undefined} */
export const readable = (scope, ...kinds) => find(scope, (it) => kinds.includes(it.kind))?.name;

/** @type {(scope: Scope, kind: Kind) => string | undefined} */
export function writable(scope, kind) {
  const allowsConstant = chance(1);
  const suits = (/** @type {Variable} */ it) => it.isWritable || (allowsConstant && it.isConstant);
  return find(scope, (it) => it.kind === kind && suits(it))?.name;
}

/** Charges for one call of it. @type {(scope: Scope, kind: Kind) => Variable | undefined} */
export function callable(scope, kind) {
  const cost = (/** @type {Variable} */ it) => (it.cost ?? 0) * scope.repeats;
  const callee = find(scope, (it) => it.kind === kind && scope.work.cost + cost(it) < MOST_WORK);
  if (callee) scope.work.cost += cost(callee);
  return callee;
}

/** For the code of a function inside `scope`. @type {(scope: Scope) => Scope} */
export function inner({ variables, members, depth, isStrict }) {
  return { variables, members, depth, isStrict, repeats: 1, work: { cost: 1 }, exits: [] };
}
