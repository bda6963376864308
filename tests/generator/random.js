// Every choice comes from here, so a seed decides the whole program.

let state = 0;

/** @type {(seed: number) => void} */
export function reseed(seed) {
  state = Math.imul(seed, 0x2545f491);
}

/** A counter, scrambled. @type {(limit: number) => number} */
export function below(limit) {
  state = (state + 0x9e3779b9) | 0;
  let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) % Math.max(limit, 1);
}

/** @type {(least: number, most: number) => number} */
export const between = (least, most) => least + below(most - least + 1);

/** @type {(percent: number) => boolean} */
export const chance = (percent) => below(1000) < 10 * percent;

/** @type {<T>(items: T[]) => T} */
export const pick = (items) => items[below(items.length)];

/** @type {(words: string) => string} */
export const oneOf = (words) => pick(words.trim().split(/\s+/));

/** @type {<T>(count: number, make: (index: number) => T) => T[]} */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @typedef {[weight: number, make: () => string | false | undefined]} Choice */

/** Draws by weight, until it gets a choice that applies. @type {(...choices: Choice[]) => string} */
export function choose(...choices) {
  const total = choices.reduce((sum, [weight]) => sum + weight, 0);
  for (;;) {
    let left = below(total);
    const text = choices.find(([weight]) => (left -= weight) < 0)?.[1]();
    if (typeof text === "string") return text;
  }
}
