// Constants, most of them at the edge of some representation or operand.

import { between, choose, oneOf } from "./random.js";

const WIDTHS = [7, 8, 15, 16, 24, 30, 30, 31, 31, 31, 32, 32, 53];

/** @type {(least: number, most: number) => string} */
export const integer = (least, most) => signed(`${between(least, most)}`);

/** @type {(text: string) => string} */
const signed = (text) => (text.startsWith("-") ? `(${text})` : text);

/** @type {() => string} */
function edge() {
  const magnitude = 2 ** WIDTHS[between(0, WIDTHS.length - 1)] + between(-2, 1);
  return choose([3, () => `${magnitude}`], [2, () => `(-${magnitude})`]);
}

/** @type {() => string} */
export const numberLiteral = () =>
  choose(
    [10, () => integer(-2, 9)],
    [2, () => oneOf("31 32 33 63 64 (-31) (-32) 120 121 46341 65537 1000003")],
    [7, edge],
    [3, () => signed(oneOf("0 -0 -0 -1 0.5 -0.5 1.5 -2.5 0.1 1e21 1e-7 5e-324 1e308"))],
    [1, () => signed(oneOf("NaN Infinity -Infinity 2147483647.5 -2147483648.5 4294967295.5"))],
  );

/** @type {() => string} */
export const literal = () =>
  choose(
    [4, numberLiteral],
    [3, () => oneOf(`"" "a" "b" "0" "1" "-0" "7" "1e3" "0x10" "\\t2" "1.5" "2147483648" "é" "π"`)],
    [3, () => oneOf("undefined null true false")],
  );

/** @type {() => string} */
export const bigintLiteral = () =>
  signed(oneOf("0n 1n 2n -1n 7n 8388607n -8388608n 2147483648n 9007199254740993n"));

/** @type {() => string} */
export const field = () => oneOf("a b c d");
