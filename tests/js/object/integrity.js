function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

for (const lock of [Object.preventExtensions, Object.seal, Object.freeze]) {
  for (const object of [{ 0: "a" }, ["a"]]) {
    lock(object);
    console.log(lock.name, Object.isSealed(object), Object.isFrozen(object));
    const changes = [
      Reflect.set(object, 1, "new"),
      Reflect.set(object, 0, "b"),
      Reflect.deleteProperty(object, 0),
    ];
    console.log(changes.join());
  }
  for (const method of ["push", "unshift", "pop", "shift", "reverse", "sort"]) {
    const array = lock([2, 1]);
    console.log(
      method,
      attempt(() => `${array[method](() => 0) && "done"}`),
      array.length,
    );
  }
}
console.log(attempt(() => Object.freeze(new Uint8Array(1))));
