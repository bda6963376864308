function tied(a, b) {
  a = "a";
  arguments[1] = "b";
  delete arguments[0];
  a = "again";
  return [arguments[0], b, arguments.length, Object.prototype.toString.call(arguments)].join();
}
console.log(tied(1, 2), tied(1));
console.log((function (a) { "use strict"; a = 2; return arguments[0]; })(1));
console.log((function (a, a) { return a; })(1, 2), (function () { return typeof this; }).call(1));
console.log((function self() { self = 1; return typeof self; })());
console.log((function (a) { a = 2; return arguments.length + a; })(1));
console.log((function (a) { a = 2; return [].slice.call(arguments); })(1));
console.log((function (a) { [].shift.call(arguments); return a; })(1, 2));

var scope = { x: 1, hidden: 2, method() { return this === scope; }, [Symbol.unscopables]: { hidden: true } };
var hidden = "outer", later;
with (scope) {
  var x = x + 1;
  later = () => x;
  console.log(hidden, method(), typeof nowhere);
}
console.log(scope.x, x, later());

console.log(typeof inBlock);
{
  function inBlock() {}
}
console.log(typeof inBlock);
(function () {
  let taken = 1;
  { function taken() {} }
  if (taken) function chosen() {}
  console.log(taken, typeof chosen);
})();
implicit = 1;
console.log(delete implicit, delete hidden, this === globalThis, (() => this)() === globalThis);
