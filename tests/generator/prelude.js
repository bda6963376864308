// What every program starts with.

export const PRELUDE = `var fuel = 0, later = [];
Error.prototype.toString = function () { return this.name; };
function show(it, depth) {
  if (typeof it === "string") return '"' + it + '"';
  if (typeof it === "bigint") return it + "n";
  if (typeof it === "function") return "function";
  if (typeof it !== "object" || it === null) return Object.is(it, -0) ? "-0" : String(it);
  if (it instanceof Error) return it.name;
  if (depth === 2) return "object";
  var text = Array.isArray(it) ? it.length + "[" : "[";
  for (var key of Object.keys(it)) {
    text += key + ":" + show(Object.getOwnPropertyDescriptor(it, key).value, depth + 1) + " ";
  }
  return text + "]";
}
function log(site, first) {
  var line = "" + site;
  for (var i = 1; i < arguments.length; i++) line += " " + show(arguments[i], 0);
  console.log(line);
  return first;
}
function noisy(site, result) {
  return { [Symbol.toPrimitive](hint) { log(site, hint); return result; } };
}
function counted(site, count, closing) {
  return {
    [Symbol.iterator]() { return this; },
    next(sent) { log(site, "next", sent); return { done: count <= 0, value: count-- }; },
    return() { log(site, "return"); if (closing === "throw") throw site; return closing; },
  };
}
function tag(strings, ...values) { return strings.length + values.length; }
function runLater(site) {
  for (var closure of later.splice(0)) {
    fuel = 4;
    try { log(site, closure()); } catch (error) { log(site, "threw", error); }
  }
}`;
