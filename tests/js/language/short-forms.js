// What the compiler shortens, packs or loads only once means what it did before.

const show = (...values) => console.log(values.map(String).join(" "));

// Runs of small integers are packed, whatever lies between them.
const table = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 255, -0, 65536, 0.5, , ...[7],
  256, 65535, 55296, 56320, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 1e3,
];
show(table.length, table, Object.is(table[16], -0), 19 in table);

// Both sides of each short operand.
const sums = (x) => [x + 255, x + 256, x - 255, x - 256, x + -1, x - -1];
show(sums(1), sums("1"), [255, 256, -1]);

// A constant that is loaded twice is the same constant, and zero has a sign.
show(((...all) => all.map((it) => 1 / it))(0, -0, 0, -0));

// A comparison gives a boolean, and converts its operands once and in order.
const noisy = (name, value) => ({ valueOf: () => (show("valueOf", name), value) });
const order = (a, b) => [a < b, a <= b, a > b, a >= b];
show(order(1, 2), order(NaN, 1), order("b", "a"), order(noisy("a", 1), noisy("b", 1)));
const within = (x, other) => (x > 0 && x < 9) || other;
const guarded = (x) => [!x && "none", x !== 1 || "one", x < 2 && x.missing];
show([1, 2, NaN].map((x) => x < 2));
show(within(1, "no"), within(NaN, "no"), guarded(0), guarded(1), guarded(2));

// A loop whose first test is known may still run no times.
for (let i = 3; i < 3; i++) show("never");
for (let i = 3; i <= 3; i++) show("once");
for (let i = 3; i > 3; i--) show("never");
for (let i = 3; i >= 3; i--) show("once");

// Only a binding that cannot change is read before its loop.
function changing() {
  let step = 1;
  const grow = () => step++;
  return () => {
    let sum = 0;
    for (let i = 0; i < 3; i++) ((sum += step + step), grow());
    return sum;
  };
}
show(changing()());
function early(count) {
  let sum = 0;
  for (let i = 0; i < count; i++) sum += late.length;
  return sum;
}
show(early(0));
try {
  early(1);
} catch (error) {
  show(error.name);
}
const late = [1, 2];
show(early(2));

// `super` follows the home object as it is now, and passes `this` to a getter.
class Base {
  get who() {
    return this.name;
  }
  greet() {
    return "base";
  }
}
class Derived extends Base {
  #count = 0;
  constructor(isEarly) {
    if (isEarly) this.name = "too soon";
    super();
    this.name = "derived";
  }
  ask() {
    return [super.who, super.greet(), super.missing, ++this.#count];
  }
  static count(object) {
    return object.#count;
  }
}
const derived = new Derived();
show(derived.ask(), derived.ask());
Object.setPrototypeOf(Derived.prototype, { who: "other", greet: () => "other" });
show(derived.ask());
Object.setPrototypeOf(Derived.prototype, null);
for (const fail of [() => derived.ask(), () => new Derived(true), () => Derived.count({})]) {
  try {
    fail();
  } catch (error) {
    show(error.name);
  }
}

// Plain fields are defined before the parameters are, afresh for each instance, and once.
class Counter {
  #count = -1;
  items = [[1], {}];
  empty;
  constructor(items = this.items, count = this.#next()) {
    show(items === this.items, count, Object.keys(this));
  }
  #next() {
    return ++this.#count;
  }
}
show(new Counter().items[0] === new Counter().items[0]);
class Stamp extends function (object) {
  return object;
} {
  #mark = 1;
  static has = (object) => #mark in object;
}
const stamped = new Stamp({});
try {
  new Stamp(stamped);
} catch (error) {
  show(Stamp.has(stamped), error.name);
}
