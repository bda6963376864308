// Each site runs often enough to be cached, and then what the cache relied on changes.
const thrice = (work) => [work(), work(), work()].join();
const failure = (work) => {
  try {
    return work();
  } catch (error) {
    return error.name;
  }
};

class Gauge {
  #level = 1;
  get level() {
    return this.#level++;
  }
  set level(value) {
    this.#level = value * 10;
    return "unseen";
  }
  get length() {
    return 7;
  }
  swap(value) {
    const old = this.level;
    this.level = value;
    return old;
  }
}
const gauge = new Gauge();
const read = () => gauge.level;
const write = () => (gauge.level = 2);
console.log(thrice(read), thrice(write), thrice(read), thrice(() => gauge.swap(3) + gauge.length));
Object.defineProperty(Gauge.prototype, "level", { get: () => "replaced", set: undefined });
console.log(thrice(read), thrice(write), thrice(() => failure(() => gauge.swap(3))));
Object.defineProperty(Gauge.prototype, "level", { value: "data", writable: true });
console.log(thrice(read), thrice(write), thrice(read));
Object.defineProperty(gauge, "level", { get: () => "own", configurable: true });
console.log(thrice(read));
Object.defineProperty(gauge, "level", { get: Gauge });
console.log(thrice(() => failure(read)));
Object.defineProperty(gauge, "level", { value: "own data" });
console.log(thrice(read));
delete gauge.level;
console.log(thrice(read));

const withGetter = (number) => ({
  get number() {
    return number;
  },
});
console.log([1, 2, 3, 4].map((it) => withGetter(it).number).join());

class Base {
  constructor(first, ...others) {
    this.made = `${new.target.name} ${first} ${others.length} ${others.at(-1)}`;
  }
}
class Middle extends Base {
  constructor(first) {
    super(first, 0.5, 2 ** 31);
  }
}
class Last extends Middle {}
for (const Kind of [Base, Middle, Last]) console.log(thrice(() => new Kind(1).made));
console.log(thrice(() => new Base(1, 2, 3, 4, 5, 6, 7, 8, 9, 10).made));
console.log(thrice(() => failure(() => Middle.call({}))), thrice(() => failure(() => new read())));

function listed(first) {
  return `${this === globalThis ? "global" : typeof this} ${first} ${[...arguments].join("|")}`;
}
function passing() {
  return listed.apply(this, arguments);
}
function calling() {
  return arguments.callee === calling;
}
console.log(thrice(() => passing(1.5, "a")), thrice(() => passing.call(5)), thrice(calling));
console.log(thrice(() => listed.apply(null, [, 2])), thrice(() => listed.call()));

const stack = [];
console.log(thrice(() => stack.push(0.5 + 0.5)), thrice(() => stack.push("x")), stack.length);
stack.length = 8;
console.log(thrice(() => stack.pop()), thrice(() => stack.pop()), thrice(() => stack.pop()));

const bytes = new Int8Array(3);
const measure = () => bytes.length;
console.log(thrice(measure));
Object.defineProperty(Int8Array.prototype, "length", { get: () => "inherited" });
console.log(thrice(measure));
Object.defineProperty(bytes, "length", { value: "own" });
console.log(thrice(measure));

const growing = [1, 2];
const [first, second, third = growing.push(5), fourth] = growing;
console.log(first, second, third, fourth);
const sum = (items) => {
  let total = 0;
  for (const item of items) total += item;
  return total;
};
console.log(thrice(() => sum([1, 2, 3])), thrice(() => sum(new Int16Array([-1, 300]))));
const { next } = [].values();
Object.getPrototypeOf([].values()).next = () => ({ done: true });
const afterwards = thrice(() => sum([1, 2, 3]));
Object.getPrototypeOf([].values()).next = next;
console.log(afterwards);

const shout = () => "text".toUpperCase() + "text".charCodeAt(1) + "text".charCodeAt(9);
console.log(thrice(shout), thrice(() => failure(() => "text".length())));
String.prototype.charCodeAt = () => "!";
console.log(thrice(shout));
console.log(thrice(() => [(2 ** 40 + 3) % 5, -4 % 2, 5.5 % 2, 1 % 0].map((it) => 1 / it).join("|")));
