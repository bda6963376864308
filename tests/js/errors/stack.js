function inner() {
  return new TypeError("made");
}
function outer() {
  return [inner()];
}
const [error] = outer();
const lines = error.stack.split("\n");
console.log(
  lines[0],
  /^ {4}at inner \(.*stack\.js:2\b/.test(lines[1]),
  /^ {4}at outer \(.*:5\b/.test(lines[2]),
);
error.stack = "replaced";
console.log(error.stack, Object.keys(error).length, Error.prototype.stack);
