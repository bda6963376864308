// A pattern that takes many pauses, and a larger buffer, to compile.
const nested = new RegExp(`${"(".repeat(30)}[\\w\\s]x|y${")+".repeat(30)}`);
console.log(nested.exec("-ax yb").slice(29));

// A change of d, g or y keeps the program, so it may use what only a literal can.
const ogham = /\p{sc=Ogham}/u;
console.log(new RegExp(ogham, "dgu").exec("aᚁ").indices[0], new RegExp(ogham, "uy").test("aᚁ"));
console.log([..."ᚁaᚂ".matchAll(new RegExp(ogham, "gu"))].length, ogham.global);
console.log(new RegExp(/a/, "i").test("A"), new RegExp(/a/i, "").test("A"));
