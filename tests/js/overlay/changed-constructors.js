const Original = TypeError;
globalThis.TypeError = function Impostor() {};
try {
  [].map(1);
} catch (error) {
  console.log(error instanceof Original);
}
Object.prototype.get = Object.prototype.flags = Object.prototype.then = 1;
const object = Object.freeze({ a: 1 });
console.log(Object.getOwnPropertyDescriptor(object, "a").writable, [].flags);
delete Object.prototype.get;
delete Object.prototype.flags;
delete Object.prototype.then;
Object.defineProperty(Array, Symbol.species, { value: class Replacement extends Array {} });
console.log([1].slice().constructor.name);
delete Math.abs;
console.log("abs" in Math, Object.isFrozen(Object.freeze(Math)), Math.max(1, 2));
