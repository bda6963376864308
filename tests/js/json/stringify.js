function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const print = (...values) => console.log(attempt(() => JSON.stringify(...values)));
print({ a: undefined, b: () => {}, c: Symbol(), d: [undefined, NaN, -0, Infinity], 1: null });
print('"\\/\b\f\n\r\t\u0001\u007f Ω😀\ud800');
print([new Number(1), new String("s"), new Boolean(false), Object(Symbol())]);
print({ a: [1, { b: 2 }, [], {}], c: { d: undefined } }, null, 2);
print([1], null, "0123456789abc");
print({ a: 1, b: { a: 2, c: 3 }, 1: 4 }, ["b", "a", 1, "a", {}]);
print({ a: 1, b: [2] }, (key, value) => (typeof value === "number" ? key + value : value));
print([{ toJSON: (key) => typeof key }]);
print(undefined);
const shared = {};
print([shared, shared]);
shared.self = [shared];
print(shared);
