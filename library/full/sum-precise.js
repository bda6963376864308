// Math.sumPrecise. Every finite number is a whole multiple of the least one, so a BigInt holds any sum.

import { bigIntLog2, bigIntToNumber, globalObject, numberToBigInt } from "mote:natives";
import { TypeError } from "../builtins/errors.js";
import "../builtins/math.js";
import { describe } from "../support/checks.js";
import { defineMembers } from "../support/define.js";
import { iterate } from "../support/iterate.js";

/** The least number is one over two to this power. */
const SCALE = 1074;

function toMultiple(number) {
  let shift = SCALE;
  for (; number % 1; shift -= SCALE / 6) number *= 2 ** (SCALE / 6);
  return numberToBigInt(number) << numberToBigInt(shift);
}

/** It keeps a few more bits than a number has, and the last of them says whether any were lost. */
function fromMultiple(total) {
  const excess = bigIntLog2(total) - 60;
  const dropped = excess > 0 ? excess | 0 : 0;
  const shift = numberToBigInt(dropped);
  const kept = total >> shift;
  return bigIntToNumber(kept << shift === total ? kept : kept | 1n) * 2 ** (dropped - SCALE);
}

defineMembers(globalObject.Math, {
  sumPrecise(iterable) {
    let total = 0n;
    // The sum of the infinities and NaNs, which stays minus zero only if every item is that.
    let special = -0;
    iterate(iterable, (item) => {
      if (typeof item !== "number") throw new TypeError(`${describe(item)} is not a number`);
      const isOrdinary = item !== 0 && item - item === 0;
      special += isOrdinary ? 0 : item;
      if (isOrdinary) total += toMultiple(item);
    });
    return special === 0 && total ? fromMultiple(total) : special;
  },
});
