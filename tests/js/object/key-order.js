const symbol = Symbol("s");
const object = {
  b: 1,
  [symbol]: 2,
  4294967295: 3,
  4294967294: 4,
  10: 5,
  a: 6,
  2: 7,
  "-1": 8,
  "01": 9,
};
console.log(Reflect.ownKeys(object).map(String).join());
delete object.b;
object.b = 1;
console.log(Object.keys(object).join(), Object.values(object).join());
console.log(Object.getOwnPropertyNames(Object.assign([1, , 3], { extra: 1 })).join());
console.log(Object.getOwnPropertyNames(Object("ab")).join());
console.log(
  Object.entries({
    get a() {
      delete this.b;
      return 1;
    },
    b: 2,
    c: 3,
  }).join(";"),
);
console.log(
  Object.fromEntries([
    ["x", 1],
    [symbol, 2],
  ])[symbol],
);
