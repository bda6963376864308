// Indices are copied first, wherever they were written.
console.log(JSON.stringify({ ...{ a: 1, get 0() { delete this.a; return 0; } } }));
Object.assign({ set 0(_) { console.log("a" in this); } }, { a: 1, 0: 2 });
const fixed = Object.defineProperty({}, 0, { value: 1 });
try {
  Object.assign(fixed, { a: 1, 0: 2 });
} catch (error) {
  console.log(error.name, "a" in fixed);
}
