import { twice as imported } from "./module.mjs";

export function twice(x) {
  return 2 * x;
}
let count = 1;
const fixed = 5;
eval("count += imported(fixed)");
console.log(count, eval("this"));
for (const text of ["imported = 1", "late", "with (count);"]) {
  try {
    eval(text);
  } catch (error) {
    console.log(error.name);
  }
}
let late;
