import { LIMIT, even } from "./counter.mjs";

export const odd = (n) => n !== 0 && even(n - 1);
try {
  console.log(even(2), LIMIT);
} catch (error) {
  console.log(error.name);
}
