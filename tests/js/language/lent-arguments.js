// `arguments` stays tied to the parameters, whatever `apply` and `slice` turn out to be.
let kept;
const writer = { apply: (_, list) => ((kept = list)[0] += "!") };
function viaApply(target, value) {
  target.apply(null, arguments);
  return [typeof target, value];
}
console.log(viaApply((_, value) => console.log(value), 1), viaApply(writer, 2));

function twice(text) {
  writer.apply(null, arguments);
  const first = kept;
  writer.apply(null, arguments);
  kept[0] += "?";
  return [text, arguments[0], first === kept];
}
console.log(twice("a"));

function viaSlice(holder, value) {
  return [holder.slice.call(arguments, 1), value];
}
console.log(viaSlice([], 1), viaSlice({ slice() { return ++this[1]; } }, 1));

function inArrow(text) {
  (() => writer.apply(null, arguments))();
  return text;
}
function asReceiver(method, value) {
  arguments[0]();
  return value;
}
console.log(inArrow("b"), asReceiver(function () { this[1] = "changed"; }, "same"));

// With parameters that are not simple, it is as in strict code.
function withDefault(value = 0) {
  arguments[0] = 5;
  try {
    return arguments.callee;
  } catch (error) {
    return [error.name, value, arguments.length];
  }
}
console.log(withDefault(1, 2));
