function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

function Point(x, y, z) {
  this.text = [x, y, z].join();
}
const bound = Point.bind({}, 1).bind(null, 2);
console.log(bound.name, bound.length, "prototype" in bound);
const point = new bound(3);
console.log(point.text, point instanceof Point, point instanceof bound);
console.log(attempt(() => new ((() => {}).bind())()));
console.log(Function.prototype.call.bind([].join)([1, 2], "+"));
console.log(Object.defineProperty(() => {}, "length", { value: Infinity }).bind(0, 1).length);
function self() {
  return this;
}
console.log(self.bind(1.5)() + 1, self.bind()() === globalThis, self.bind("a").bind("b")() + "");
console.log(attempt(class {}.bind()));
