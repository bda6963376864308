const log = [];
const spy = new Proxy(
  {},
  {
    get:
      (_, name) =>
      (...values) => {
        log.push(typeof values[1] === "string" ? `${name} ${values[1]}` : name);
        return Reflect[name](...values);
      },
  },
);
function show(work) {
  console.log(work(), log.splice(0).join(", "));
}

const object = new Proxy({ a: 1 }, spy);
show(() => object.a);
show(() => object[0]);
show(() => (object.b = 2));
show(() => "a" in object);
show(() => delete object.b);
show(() => Object.keys(object));
show(() => ({ ...object }));
show(() => JSON.stringify(object));
show(() => object instanceof Object);
show(() => Object.create(object).a);
show(() => Object.setPrototypeOf(object, null) === object);
show(() => Object.isFrozen(Object.freeze(object)));

class Point {
  constructor(x) {
    this.x = x;
  }
}
const Spied = new Proxy(Point, spy);
show(() => new Spied(3));
show(() => new (class Near extends Spied {})(4).x);
show(() => new Proxy((x) => x + 1, spy)(1));
console.log(typeof Spied, typeof object, Spied.bind(null).name);

const list = new Proxy(new Proxy([1, 2], {}), {});
list.push(3);
console.log(Array.isArray(list), {}.toString.call(list), JSON.stringify(list), [0].concat(list));
for (const key in list) console.log(key);
console.log(new Proxy({ shown: "without traps" }, spy));

new Proxy({}, { defineProperty: (_, __, wanted) => (console.log(wanted), true) }).x = 1;
