function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const parent = {};
const child = Object.create(parent, { own: { value: 1, enumerable: true } });
console.log(parent.isPrototypeOf(child), child.__proto__ === parent, Object.hasOwn(child, "own"));
console.log(attempt(() => Object.setPrototypeOf(parent, child)));
console.log(attempt(() => Object.setPrototypeOf(Object.prototype, Object.create(null))));
console.log(attempt(() => Object.setPrototypeOf(Object.preventExtensions({}), null)));
child.__proto__ = 1;
child.__proto__ = { inherited: 2 };
console.log(child.inherited);
const values = [
  undefined,
  null,
  1,
  "",
  true,
  Symbol(),
  [],
  attempt,
  new Error(),
  /a/,
  new Date(0),
  Promise.resolve(),
  (function () {
    return arguments;
  })(),
];
console.log(values.map((value) => Object.prototype.toString.call(value)).join(""));
