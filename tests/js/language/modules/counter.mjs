import { odd } from "./odd.mjs";

export * from "./odd.mjs";
export * as everything from "./odd.mjs";
export const LIMIT = 10;
export let count = 0;
export default function () {
  count++;
}
export function even(n) {
  return n === 0 || odd(n - 1);
}
