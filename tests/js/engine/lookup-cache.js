// Whatever changes what a property access finds is seen by the very next access at the same site.
const read = (object) => object.x;
const write = (object, value) => { object.x = value; };
const base = {};
const middle = Object.create(base);
const leaf = Object.create(middle);
const seen = [];
const look = () => seen.push(String(read(leaf)), String(read(leaf)));

look();
base.x = 1; look();
base.x = 2; look();
middle.x = 3; look();
Object.defineProperty(middle, "x", { get: () => 4, configurable: true }); look();
delete middle.x; look();
Object.setPrototypeOf(middle, { x: 5 }); look();
for (let i = 0; i < 60; i++) Object.getPrototypeOf(middle)["filler" + i] = i;
look();
leaf.x = 6; look();
delete leaf.x; look();
Object.setPrototypeOf(leaf, null); look();
console.log(seen.join(" "));

function Point() {}
write(new Point(), 1);
write(new Point(), 1);
Object.defineProperty(Point.prototype, "x", { set(value) { console.log("setter", value); }, configurable: true });
write(new Point(), 2);
Object.defineProperty(Point.prototype, "x", { value: "fixed", writable: false });
const point = new Point();
write(point, 3);
console.log(point.x, Object.keys(point));

const frozen = { x: 1 };
write(frozen, 2);
write(frozen, 3);
Object.freeze(frozen);
write(frozen, 4);
const closed = Object.preventExtensions({});
write({}, 1);
write(closed, 1);
console.log(frozen, closed);

const make = (Class) => new Class();
const is = (value, Class) => value instanceof Class;
function Pin() {}
const before = make(Pin);
console.log(is(before, Pin), is(before, Pin));
Pin.prototype = { fresh: true };
console.log(is(before, Pin), make(Pin).fresh, is(make(Pin), Pin));
Object.defineProperty(Pin, Symbol.hasInstance, { value: (value) => value === 7 });
console.log(is(make(Pin), Pin), is(7, Pin));

const prototypeOf = (callable) => typeof callable.prototype;
console.log(prototypeOf(() => {}), prototypeOf(function () {}), prototypeOf(() => {}), prototypeOf(function* () {}));
