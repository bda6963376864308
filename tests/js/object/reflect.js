function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const source = {
  get self() {
    return this;
  },
  set mark(value) {
    this.marked = value;
  },
  plain: 1,
};
const receiver = {};
console.log(
  Reflect.get(source, "self", receiver) === receiver,
  Reflect.get(source, "self") === source,
);
console.log(Reflect.set(source, "mark", 2, receiver), Reflect.set(source, "plain", 3, receiver));
console.log(Reflect.set(source, "self", 4), Reflect.set(source, "plain", 5, "primitive"));
console.log(JSON.stringify(receiver), source.plain);
function Other() {}
const made = Reflect.construct(Array, [1, 2], Other);
console.log(made instanceof Other, Array.isArray(made), made.length);
console.log(Reflect.apply(Math.max, undefined, { length: 2, 0: 4, 1: 9 }));
console.log(
  attempt(() => Reflect.construct(Math.max, [])),
  attempt(() => Reflect.has(1, "a")),
);
