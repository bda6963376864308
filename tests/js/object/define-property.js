function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const show = (object, key) =>
  console.log(JSON.stringify(Object.getOwnPropertyDescriptor(object, key)));
const object = Object.defineProperty({}, "fixed", { value: 0 });
show(object, "fixed");
for (const change of [
  {},
  { value: 0 },
  { value: -0 },
  { writable: true },
  { enumerable: true },
  { get() {} },
  { get() {}, value: 1 },
  { set: 1 },
]) {
  console.log(attempt(() => Object.defineProperty(object, "fixed", change) === object));
}
object.open = 1;
Object.defineProperty(object, "open", { get: () => 2 });
console.log(object.open);
Object.defineProperty(object, "open", { writable: true });
show(object, "open");
Object.defineProperty(object, "open", { configurable: false, value: 3 });
Object.defineProperty(object, "open", { writable: false });
show(object, "open");
