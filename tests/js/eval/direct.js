function attempt(code) {
  try {
    return code();
  } catch (error) {
    return error.name;
  }
}

function locals(a) {
  let b = 2;
  const c = 3;
  eval("a += 10; b = c + arguments[0]");
  return [a, b, attempt(() => eval("c = 1")), eval("this.name")].join();
}
console.log(locals.call({ name: "self" }, 1));

var shadowed = "outer";
function adds() {
  const read = () => shadowed;
  const before = read();
  eval("var shadowed = 'inner'; function own() { return this === globalThis; }");
  return [before, read(), own(), delete shadowed, read()].join();
}
console.log(adds(), typeof own);

(function () {
  "use strict";
  eval("var hidden = 1");
  console.log(typeof hidden, eval("(function () { return this; })()"));
})();

(function () {
  console.log(attempt(() => eval("late")));
  let late = 1;
  try {
    eval("var late");
  } catch (error) {
    console.log(error.name);
  }
  eval("{ function late() {} function hoisted() {} }");
  console.log(late, typeof hoisted);
  eval("let middle = 5; eval('var deep = middle + late')");
  console.log(deep);
})();

with ({ held: 1, method() { return this.held; } }) console.log(eval("held++, method()"));

console.log(attempt((a = eval("var a")) => a), ((a = eval("var b = 1"), c = b) => c)());

class Base {
  greet() {
    return "base";
  }
}
class Derived extends Base {
  field = eval("super.greet()");
  refused = attempt(() => eval("arguments"));
  constructor() {
    eval("super()");
    console.log(eval("new.target.name"), this.field, this.refused);
  }
  greet() {
    return attempt(() => eval("super()"));
  }
}
console.log(new Derived().greet());

const passes = [];
for (let i = 0; i < 2; i++) passes.push(eval("() => i"));
console.log(passes[0](), passes[1]());
for (let i = 0, first = eval("() => i"); i < 1; i++) console.log(++i, first());

(function (eval) {
  console.log(eval("text"));
})((text) => `not ${text}`);

class Secretive {
  #field = 1;
  #method() {
    return 2;
  }
  get #accessor() {
    return 3;
  }
  run(text) {
    return eval(text);
  }
}
console.log(new Secretive().run("[this.#field, this.#method(), this.#accessor, #field in {}]"));
