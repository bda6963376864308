function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

console.log(Array(3).length, 0 in Array(3), new Array("3"), Array(1, 2), Array.of(3));
console.log([-1, 1.5, 2 ** 32].map((length) => attempt(() => Array(length))).join());
const array = [0, 1, 2, 3];
array[4e9] = "far";
Object.defineProperty(array, 1, { configurable: false });
console.log(array.length, Reflect.set(array, "length", 0), array.length);
array.length = { valueOf: () => 3 };
console.log(
  array.length,
  attempt(() => (array.length = -1)),
);
Object.defineProperty(array, "length", { writable: false });
console.log(
  attempt(() => array.push(1)),
  Reflect.set(array, 3, 1),
  Reflect.set(array, 2, 1),
);
