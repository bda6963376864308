// An instruction that must call back converts each operand once, in order, and then carries on.
const log = [];
const operand = (name, value) => ({ [Symbol.toPrimitive]: (hint) => (log.push(name + ":" + hint), value) });
const report = (result) => console.log(result, log.splice(0).join(" "));

report(operand("a", 1) + operand("b", "2"));
report(operand("a", 7) % operand("b", 4));
report(operand("a", 1) > operand("b", 2) ? "yes" : "no");
report(operand("a", NaN) >= 1 ? "yes" : "no");
report(!(operand("a", "10") < operand("b", "9")));
report(operand("a", 1) == true);
report(operand("a", 1) == null);
report(`${operand("a", 1)}`);
report(-operand("a", "3"));
const target = { key: 1 };
report(target[operand("k", "key")]);
report(operand("k", "key") in target);
report(delete target[operand("k", "key")]);
const bytes = new Uint8Array(1);
bytes[0] = operand("v", 300);
report(bytes[0]);
try {
  Symbol() - operand("never", 1);
} catch (error) {
  report(error.name);
}
(function () {
  "use strict";
  try {
    Object.freeze(target)[operand("k", "other")] = 1;
  } catch (error) {
    report(error.name);
  }
})();
report({ get method() { return function (n) { return this.base + n; }; }, base: 40 }.method(2));
