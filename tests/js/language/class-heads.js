// A class's heritage and computed keys are strict, even in a sloppy function.
const frozen = Object.freeze({ fixed: 1 });
function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name);
  }
}
attempt(() => class extends ((undeclared = 1), Object) {});
attempt(() => class { [(frozen.fixed = 2)]() {} });
attempt(() => class { [frozen["fi" + String("xed")]++] = 1; });
attempt(() => class { static [delete frozen.fixed]() {} });
attempt(() => class { [([frozen.added] = [1])]() {} });
attempt(function own() {
  return class { [(own = 1)]() {} };
});
attempt(() => {
  const open = { gone: 1 };
  class Fine { [(open.key = "a")]() {} [delete open.gone]() {} }
  frozen.fixed = 2;
  return JSON.stringify([open, Object.getOwnPropertyNames(Fine.prototype)]);
});
