function attempt(action) {
  try {
    return action();
  } catch (error) {
    return `${error.name} ${/#\w+/.exec(error.message)}`;
  }
}

class Account {
  #balance = 0;
  #log = () => {};
  static #opened = 0;
  owner = "me";
  constructor() {
    Account.#count();
  }
  static #count() {
    this.#opened++;
  }
  get #doubled() {
    return this.#balance * 2;
  }
  set #doubled(value) {
    this.#balance = value / 2;
  }
  get #fixed() {
    return 1;
  }
  #add(amount) {
    return (this.#balance += amount);
  }
  run() {
    this.#add(5);
    this.#doubled += 4;
    [this.#balance] = [this.#balance + 0.5];
    return [this.#balance, this.#add.name, this.#log.name, Account.#opened].join();
  }
  static has = (object) => [#balance in object, #add in object].join();
  static read = (object) => object?.#balance;
  static write = (object) => (object.#balance = 1);
  static overwrite = (object) => (object.#add = 1);
  static fix = (object) => (object.#fixed = 1);
  static count() {
    this.#count();
  }
}

const account = Object.freeze(new Account());
console.log(account.run(), account.run(), account, Reflect.ownKeys(account), Object.isFrozen(account));
console.log(Account.has(account), Account.has(Object.create(account)), Account.read(null));
for (const use of [Account.read, Account.write]) {
  console.log(attempt(() => use(Object.create(account))), attempt(() => use("text")));
}
console.log(attempt(() => Account.overwrite(account)), attempt(() => Account.fix(account)));
console.log(attempt(() => (class extends Account {}).count()).split(" ")[0]);

// Any object can be given a field, once.
class Stamp extends function (object) {
  return object;
} {
  #mark = "marked";
  static read = (object) => object.#mark;
}
const mapped = (function (first) {
  first = 2;
  return arguments;
})(1);
for (const target of [[1], () => {}, Object.freeze({}), new Uint8Array(1), Math, mapped]) {
  const before = Reflect.ownKeys(target).length;
  new Stamp(target);
  console.log(Stamp.read(target), Reflect.ownKeys(target).length - before, attempt(() => new Stamp(target)));
}

// Each evaluation of a class has its own names, and its heritage sees those of the class outside.
const make = () =>
  class {
    #id = 1;
    static owns = (object) => #id in object;
  };
const [One, Other] = [make(), make()];
console.log(One.owns(new One()), One.owns(new Other()));
class Outer {
  #name = "outer";
  inner() {
    const outer = this;
    return new (class extends class {
      seen = outer.#name;
    } {
      #name = "inner";
    })().seen;
  }
}
console.log(new Outer().inner());

// A proxy carries private members itself, and its traps hear nothing of them.
const trapped = new Proxy({}, new Proxy({}, { get: (_, trap) => console.log(trap) }));
new Stamp(trapped);
console.log(Stamp.read(trapped), attempt(() => Account.read(new Proxy(account, {}))));
