const add = new Function("a", "b = 2", "return a + b // sum");
console.log(add(1), add.name, add.length, Function("return typeof anonymous")());
console.log(Function()(), Function("return this")() === globalThis);
console.log(Function().caller ?? "no caller");

const Generator = function* () {}.constructor;
console.log(...Generator("last", "yield 1; yield last")(2));
const Async = (async () => {}).constructor;
Async("return await 3")().then(console.log);

class Callable extends Function {}
const callable = new Callable("return 4");
console.log(callable instanceof Callable, callable());

for (const texts of [["/*", "*/) {"], ["}); (function () {"], ["a) { (function (", "})"]]) {
  try {
    Function(...texts);
  } catch (error) {
    console.log(error.name);
  }
}
