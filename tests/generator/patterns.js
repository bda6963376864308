// Destructuring.

import { iterable, object, place, value } from "./expressions.js";
import { field } from "./literals.js";
import { between, chance, choose, oneOf, times } from "./random.js";
import { fresh, readable, site, writable } from "./scope.js";

/** @import { Scope, Variable } from "./scope.js" */
/** @typedef {{ text: string, source: (scope: Scope) => string }} Pattern With a maker of what it takes apart. */

/** @type {(scope: Scope, size: number, target: (isRest: boolean) => string) => Pattern} */
function pattern(scope, size, target) {
  const element = () => {
    if (size > 0 && chance(15)) {
      const { text, source } = pattern(scope, size - 1, target);
      return text.startsWith("{") ? `${text} = ${source(scope)}` : target(false);
    }
    return chance(35) ? `${target(false)} = ${value(scope, size)}` : target(false);
  };
  const count = between(1, 3);
  if (chance(50)) {
    const elements = times(count, () => (chance(10) ? "" : element()));
    const rest = chance(20) ? target(true) : "";
    const text = `[${[...elements, ...(rest ? [`...${rest}`] : [])].join(", ")}]`;
    return { text, source: (at) => iterable(at, size) };
  }
  // For a rest, Node may run the getter of a name that is left out. Only `c` and `d` have getters.
  const hasRest = chance(20);
  const taken = hasRest ? () => oneOf("a b") : field;
  const name = () => (chance(15) ? `[log(${site()}, "${taken()}")]` : taken());
  const members = times(count, () => `${name()}: ${element()}`);
  const text = `{ ${[...members, ...(hasRest ? [`...${target(false)}`] : [])].join(", ")} }`;
  return { text, source: (at) => (chance(50) && readable(at, "object")) || object(at, size) };
}

/** @type {(scope: Scope, size: number) => Pattern & { variables: Variable[] }} */
export function bindingPattern(scope, size) {
  /** @type {Variable[]} */
  const variables = [];
  const target = (/** @type {boolean} */ isRest) => {
    const name = fresh("d");
    variables.push(isRest ? { name, kind: "list" } : { name, kind: "value", isWritable: true });
    return name;
  };
  return { ...pattern(scope, size, target), variables };
}

/** @type {(scope: Scope, size: number) => string} */
export function assignmentPattern(scope, size) {
  const [one, other] = [writable(scope, "number"), writable(scope, "number")];
  return choose(
    [1, () => one && other && `[${one}, ${other}] = [${other}, ${one} + 1]`],
    [
      2,
      () => {
        const { text, source } = pattern(scope, size, (isRest) =>
          isRest ? "" : place(scope, size, false),
        );
        return `${text} = ${source(scope)}`;
      },
    ],
  );
}
