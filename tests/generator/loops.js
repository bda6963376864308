// Loops. Each has a counter that nothing else assigns to, or a finite iterable.

import { condition, iterable, update } from "./expressions.js";
import { call, keptClosure } from "./functions.js";
import { field } from "./literals.js";
import { bindingPattern } from "./patterns.js";
import { between, chance, choose, oneOf, pick, times } from "./random.js";
import { fresh, including } from "./scope.js";
import { block } from "./statements.js";

/** @import { Scope, Variable } from "./scope.js" */

/** A counter from one of these crosses the end of an operand, a heap slot or a register. */
const STARTS = [
  0,
  0,
  0,
  0,
  0,
  1,
  -2,
  126,
  32766,
  2 ** 30 - 2,
  2 ** 31 - 2,
  -(2 ** 31) - 1,
  2 ** 32 - 2,
];

/** @type {(outer: Scope) => string} */
export function loop(outer) {
  const [name, label, turns] = [
    fresh("i"),
    chance(40) ? fresh("loop") : "",
    between(chance(8) ? 0 : 2, 4),
  ];
  const exits = [
    ...outer.exits,
    "break",
    "continue",
    ...(label ? [`break ${label}`, `continue ${label}`] : []),
  ];
  const scope = { ...outer, repeats: outer.repeats * 4, exits: [...new Set(exits)] };
  const counting = including(scope, { name, kind: "number" });
  const [low, prefix] = [pick(STARTS), label && `${label}: `];
  const high = low + turns;
  const over = (/** @type {Variable[]} */ ...variables) => block(including(scope, ...variables));
  /** @type {Variable} */
  const item = { name, kind: "value" };

  const counted = () => {
    const [start, test, step] = pick([
      [low, `${name} < ${high}`, `${name}++`],
      [low, `${name} <= ${high - 1}`, `++${name}`],
      [low, `${high} > ${name}`, `${name} += 1`],
      [low, `${name} !== ${high}`, `${name} = ${name} + 1`],
      [high, `${name} > ${low}`, `${name}--`],
      [high - 1, `${name} >= ${low}`, `${name} -= 1`],
    ]);
    const also = () =>
      chance(12) ? `, ${chance(50) ? keptClosure(counting) : update(counting, 1)}` : "";
    const captured = chance(8) ? `, ${fresh("_")} = ${keptClosure(counting)}` : "";
    const narrowed = chance(10) ? `${test} && ${condition(counting, 1)}` : test;
    const head = `${oneOf("let let var")} ${name} = ${start}${captured}; ${narrowed}; ${step}${also()}`;
    return `${prefix}for (${head}) ${block(counting)}`;
  };
  const destructuring = () => {
    const { text, source, variables } = bindingPattern(scope, 1);
    return `${prefix}for (let ${text} of [${times(2, () => source(outer))}]) ${over(...variables)}`;
  };
  const each = `${oneOf("const let var")} ${name}`;
  const stream = () => call(outer, "asyncGenerator", 2) ?? `[1, Promise.resolve(2)]`;
  return choose(
    [8, counted],
    [2, () => `{ let ${name} = ${low}; ${prefix}while (${name}++ < ${high}) ${block(counting)} }`],
    [
      2,
      () => `{ let ${name} = ${high}; ${prefix}do ${block(counting)} while (--${name} > ${low}); }`,
    ],
    [
      1,
      () =>
        `{ let ${name} = 0; ${prefix}for (;;) { if (++${name} > ${turns}) break; ${block(counting)} } }`,
    ],
    [5, () => `${prefix}for (${each} of ${iterable(outer, 2)}) ${over(item)}`],
    [1, destructuring],
    [1, () => `${prefix}for (${each} in { ${field()}: 1, 2: 0, ${field()}: 3 }) ${over(item)}`],
    [5, () => outer.canAwait && `${prefix}for await (${each} of ${stream()}) ${over(item)}`],
  );
}
