// Expressions. A `value` may be kept in a variable, so it is at most a little longer than one other
// value, and no loop can double it. What is only `observed` may combine any two.

import { anonymous, call, hook, method } from "./functions.js";
import { bigintLiteral, field, integer, literal, numberLiteral } from "./literals.js";
import { assignmentPattern } from "./patterns.js";
import { below, between, chance, choose, oneOf, pick, times } from "./random.js";
import { log, readable, site, writable } from "./scope.js";

/** @import { DataKind, Scope } from "./scope.js" */
/** @typedef {(scope: Scope, size: number) => string} Maker `size` is how many levels it may have. */

const NUMERIC = "- - * * / % & | ^ << >> >>>";
const RELATIONS = "< <= > >= == != === !==";
const TYPES = "undefined object boolean number string bigint function";

/** @type {Maker} */
export function number(scope, size) {
  scope.work.cost += scope.repeats;
  if (size <= 0) return (chance(70) && readable(scope, "number")) || numberLiteral();
  const part = () => number(scope, between(0, size - 1));
  const operand = () => (chance(75) ? part() : observed(scope, size - 1));
  return choose(
    [6, () => `(${part()} + ${part()})`],
    [10, () => `(${operand()} ${oneOf(NUMERIC)} ${operand()})`],
    [6, () => `(${operand()} ${oneOf(NUMERIC)} ${numberLiteral()})`],
    [2, () => `(${numberLiteral()} ${oneOf(NUMERIC)} ${operand()})`],
    [4, () => `(${part()} ${oneOf("| | >> >>> << + -")} 0)`],
    // The compiler drops the `| 0` of what it takes for 32 bits.
    [2, () => log(`((${oneOf("~ - +")} ${part()} ${oneOf(NUMERIC)} ${oneOf("0 1 32")}) | 0)`)],
    [4, () => `(${oneOf("- + ~ ~~")}${operand()})`],
    [9, () => numberUpdate(scope, size)],
    [2, () => `(${condition(scope, size - 1)} ? ${part()} : ${part()})`],
    [1, () => `(${part()} ${oneOf("&& || ??")} ${part()})`],
    // Other powers may be rounded differently.
    [1, () => `((${operand()} % 8 | 0) ** (${operand()} & 7))`],
    [1, () => `Math.${oneOf("imul min max")}(${operand()}, ${operand()})`],
    [1, () => `Math.${oneOf("abs floor ceil round trunc sign clz32 fround")}(${operand()})`],
    [1, () => readable(scope, "array", "typed", "list")?.concat(".length")],
    [1, () => `tag\`a\${${operand()}}b\${${operand()}}\``],
    [2, () => log(part())],
  );
}

/** @type {(scope: Scope, size: number) => string | undefined} */
function numberUpdate(scope, size) {
  const name = writable(scope, "number");
  if (!name) return undefined;
  return choose(
    [4, () => counting(name)],
    [4, () => `(${name} ${oneOf("= = = += += &&= ||= ??=")} ${number(scope, size - 1)})`],
    [3, () => `(${name} ${oneOf(NUMERIC)}= ${(chance(70) ? number : observed)(scope, size - 1)})`],
    [1, () => `(${name} + (${name} = ${number(scope, size - 1)}) + ${name})`],
  );
}

/** @type {(place: string) => string} */
const counting = (place) =>
  chance(65) ? `(${place}${oneOf("++ --")})` : `(${oneOf("++ --")}${place})`;

/** @type {Maker} */
function bigint(scope, size) {
  if (size <= 0) return (chance(70) && readable(scope, "bigint")) || bigintLiteral();
  const [part, name] = [() => bigint(scope, size - 1), writable(scope, "bigint")];
  return choose(
    [3, () => `(${part()} ${oneOf("+ - & | ^")} ${part()})`],
    [1, () => `(${part()} ${oneOf("/ % >> <<")} ${oneOf("1n 3n 31n")})`],
    [1, () => `(${part()} * ${part()} % 18446744073709551629n)`],
    [1, () => `(${oneOf("- ~")}${part()})`],
    [3, () => name && counting(name)],
  );
}

/** @type {Maker} */
export function condition(scope, size) {
  const operand = () => (chance(60) ? number : observed)(scope, between(0, size - 1));
  const part = () => condition(scope, size - 1);
  const typeOf = () => `typeof ${chance(5) ? "undeclared" : observed(scope, size - 1)}`;
  return choose(
    [6, () => `(${operand()} ${oneOf(RELATIONS)} ${operand()})`],
    [4, () => `(${operand()} ${oneOf(RELATIONS)} ${chance(60) ? integer(-1, 3) : literal()})`],
    [2, () => `(${literal()} ${oneOf(RELATIONS)} ${operand()})`],
    [
      2,
      () =>
        `(${value(scope, size - 1)} ${oneOf("== != === !==")} ${oneOf("null undefined false")})`,
    ],
    [1, () => `(${typeOf()} ${oneOf("== != === !==")} "${oneOf(TYPES)}")`],
    [1, () => `(${bigint(scope, size - 1)} ${oneOf(RELATIONS)} ${operand()})`],
    [1, () => `(${key(scope, size - 1)} in ${holder(scope)})`],
    [1, () => `(${operand()} instanceof ${readable(scope, "class") ?? oneOf("Object Array")})`],
    [2, () => `(!${size > 0 && chance(60) ? part() : operand()})`],
    [4, () => size > 0 && `(${part()} ${oneOf("&& ||")} ${part()})`],
    [1, () => size > 0 && `(${part()} ? ${part()} : ${part()})`],
  );
}

/** Its text is short, whatever the variables hold. @type {Maker} */
export function small(scope, size) {
  return choose(
    [6, () => number(scope, size)],
    [3, literal],
    [1, () => condition(scope, size - 1)],
    [1, () => `noisy(${site()}, ${literal()})`],
  );
}

/** @type {Maker} */
export function value(scope, size) {
  scope.work.cost += scope.repeats;
  if (size <= 0) return (chance(75) && readable(scope, "value", "number")) || literal();
  const [part, little] = [() => value(scope, between(0, size - 1)), () => small(scope, size - 1)];
  return choose(
    [8, () => small(scope, size)],
    [3, () => (chance(50) ? `(${part()} + ${little()})` : `(${little()} + ${part()})`)],
    [1, () => `\`\${${part()}}-\${${little()}}\``],
    [
      4,
      () => `(${chance(40) ? condition(scope, size - 1) : part()} ${oneOf("&& || ??")} ${part()})`,
    ],
    [2, () => `(${condition(scope, size - 1)} ? ${part()} : ${part()})`],
    [1, () => `(${part()}, ${part()})`],
    [1, () => `(${oneOf("typeof void")} ${part()})`],
    [8, () => update(scope, size)],
    [5, () => read(scope, size)],
    [8, () => call(scope, "function", size)],
    [1, () => scope.depth > 0 && anonymous(scope, size)],
    [1, () => method(scope, size)],
    [2, () => scope.depth > 0 && coercible(scope)],
    [1, () => object(scope, size - 1)],
    [1, () => array(scope, size - 1)],
    [1, () => readable(scope, "object", "array", "instance")],
    [2, () => log(part())],
    [8, () => scope.canYield && `(yield ${part()})`],
    [8, () => scope.canAwait && `(await ${awaitable(scope, size - 1)})`],
  );
}

/** @type {Maker} */
export function observed(scope, size) {
  if (size <= 0 || chance(80)) return value(scope, size);
  const part = () => value(scope, size - 1);
  return chance(75) ? `(${part()} + ${part()})` : `\`\${${part()}}\${${part()}}\``;
}

/** Anything that is only printed. @type {Maker} */
export function printable(scope, size) {
  return choose(
    [10, () => observed(scope, size)],
    [8, () => number(scope, size)],
    [2, () => condition(scope, size)],
    [1, () => bigint(scope, size)],
    [1, () => chance(15) && `(${bigint(scope, 0)} ${oneOf("+ - * & | >>>")} ${value(scope, 1)})`],
    [1, () => readable(scope, "object", "array", "typed", "list", "instance")],
  );
}

/** An object whose conversion runs code, which may assign to the other operand. @type {(scope: Scope) => string} */
function coercible(scope) {
  const names = oneOf("valueOf valueOf toString valueOf,toString [Symbol.toPrimitive]").split(",");
  return `({ ${names.map((name) => `${name}() ${hook(scope, small)}`).join(", ")} })`;
}

/** @type {Maker} */
export function awaitable(scope, size) {
  const part = () => value(scope, size);
  return choose(
    [4, part],
    [2, () => `Promise.resolve(${part()})`],
    [1, () => chance(40) && `Promise.reject(${part()})`],
    [1, () => `({ then(resolve) { resolve(${log(literal())}); } })`],
    [4, () => call(scope, "async", size)],
  );
}

/** @type {(scope: Scope) => string} */
function holder(scope) {
  return readable(scope, "object", "instance") ?? `({ ${field()}: ${literal()} })`;
}

/** @type {Maker} */
export function key(scope, size) {
  return choose(
    [3, () => `"${field()}"`],
    [3, () => number(scope, size)],
    [1, () => bigint(scope, 0)],
    [2, () => `noisy(${site()}, "${field()}")`],
    [1, literal],
  );
}

/** @type {Maker} */
function read(scope, size) {
  const sequence = readable(scope, "array", "typed", "list");
  return choose(
    [3, () => place(scope, size, false)],
    [1, () => `${holder(scope)}[${key(scope, size - 1)}]`],
    [2, () => sequence && `${sequence}[${chance(50) ? integer(0, 3) : number(scope, size - 1)}]`],
    [2, () => `(${value(scope, size - 1)})?.${oneOf("a b length a?.b [0]")}`],
    [1, () => chance(10) && `(${value(scope, 0)}).${field()}`],
    [1, () => `(delete ${holder(scope)}.${field()})`],
  );
}

/**
 * Somewhere to put a value. An element takes only a `small` one, or an array could hold itself.
 * @type {(scope: Scope, size: number, isSmall: boolean) => string}
 */
export function place(scope, size, isSmall) {
  const [dense, typed] = [readable(scope, "array", "list"), readable(scope, "typed")];
  return choose(
    [6, () => writable(scope, "value")],
    [3, () => `${holder(scope)}.${field()}`],
    // Node converts an object key twice in `o[key] += 1`.
    [2, () => `${holder(scope)}[${chance(90) ? number(scope, size - 1) : bigint(scope, 0)}]`],
    [3, () => isSmall && dense && `${dense}[${number(scope, size - 1)} & 3]`],
    [
      3,
      () => isSmall && typed && `${typed}[${number(scope, size - 1)}${chance(70) ? " & 3" : ""}]`,
    ],
    [8, () => pick(scope.members)],
  );
}

/** An expression that assigns. @type {Maker} */
export function update(scope, size) {
  const target = (/** @type {boolean} */ isSmall) => place(scope, size, isSmall);
  return choose(
    [5, () => `(${target(false)} ${oneOf("= = = &&= ||= ??=")} ${value(scope, size - 1)})`],
    [
      4,
      () =>
        `(${target(true)} ${oneOf(`= = += += += ${oneOf(NUMERIC)}=`)} ${small(scope, size - 1)})`,
    ],
    [3, () => counting(target(true))],
    [1, () => `(${holder(scope)}[${key(scope, size - 1)}] = ${value(scope, size - 1)})`],
    [6, () => numberUpdate(scope, size)],
    [1, () => `(${assignmentPattern(scope, size - 1)}, ${value(scope, 0)})`],
  );
}

/** @type {Maker} */
export function object(scope, size) {
  // After a spread, Node misplaces accessors and names that are given twice.
  let hasSpread = false;
  const names = ["a", "b", "c", "d"];
  const name = () => names.splice(below(names.length), 1)[0];
  const accessors = (/** @type {string} */ it) =>
    `get ${it}() ${hook(scope, value)}, set ${it}(_) ${hook(scope, small)}`;
  const named = (/** @type {string} */ it) =>
    scope.depth > 0 && it >= "c" && !hasSpread && chance(30)
      ? accessors(it)
      : `${it}: ${value(scope, size)}`;
  const spread = () => {
    hasSpread = true;
    return `...${holder(scope)}`;
  };
  const member = () =>
    choose(
      [16, () => named(name())],
      [2, () => `[${key(scope, size)}]: ${value(scope, size)}`],
      [2, spread],
    );
  return `({ ${times(between(0, 4), member).join(", ")} })`;
}

/** @type {Maker} */
export function array(scope, size) {
  const element = () => (chance(6) ? "" : small(scope, size));
  const spread = chance(12) ? [`...${iterable(scope, size, true)}`] : [];
  return `[${[...times(between(0, 4), element), ...spread].join(", ")}]`;
}

/** If it is to be `brief`, it gives a few small values. @type {(scope: Scope, size: number, isBrief?: boolean) => string} */
export function iterable(scope, size, isBrief = false) {
  const closing = () => (chance(85) ? "{}" : oneOf(`"throw" 1`));
  return choose(
    [3, () => `[${times(between(1, 4), () => small(scope, size - 1)).join(", ")}]`],
    [3, () => `counted(${site()}, ${integer(0, 4)}, ${closing()})`],
    [1, () => oneOf(`"ab" "π😀"`)],
    [1, () => readable(scope, "typed")],
    [3, () => !isBrief && readable(scope, "array", "list")],
    [6, () => !isBrief && call(scope, "generator", size)],
  );
}

/** @type {Maker} */
function typed(scope, size) {
  const type = oneOf("Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64");
  return `new ${type}Array([${times(4, () => number(scope, size - 1)).join(", ")}])`;
}

/** @type {(kind: DataKind) => Maker} */
export const maker = (kind) => ({ number, value, bigint, object, array, typed, list: array })[kind];
