import increment, { count, LIMIT, odd, everything } from "./modules/counter.mjs";
import * as counter from "./modules/counter.mjs";

increment();
console.log(count, counter.count, LIMIT * 2, odd(7), increment.name, this);
console.log(Object.keys(counter).join(), counter[Symbol.toStringTag], everything.odd === odd);
try {
  count = 5;
} catch (error) {
  console.log(error.name, await Promise.resolve(count));
}
