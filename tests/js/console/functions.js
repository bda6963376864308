class Base {}
class Derived extends Base {
  static count = 1;
}
function named() {}
console.log(
  named,
  () => {},
  named.bind(),
  Object.freeze(function frozen() {}),
  Map,
  Math.abs,
);
console.log(
  async function a() {},
  function* g() {},
  Object.setPrototypeOf(function n() {}, null),
);
console.log(Base, Derived, class {}, { method() {}, arrow: () => {} });
console.log(Object.assign(function tagged() {}, { tag: 1 }));
