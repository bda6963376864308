const run = eval;
function attempt(code) {
  try {
    return code();
  } catch (error) {
    return error.name;
  }
}

console.log(run("1.5 + 2"), run(7), run(""), run("this") === globalThis);
run("var added = { ownName: 'own text' }; function twice(x) { return 2 * x; }");
console.log(added.ownName, twice(4), twice.name, delete globalThis.added, typeof added);
run("let kept = 1; var sees = () => kept++;");
console.log(typeof kept, sees(), sees());
run("'use strict'; var inner = 1;");
console.log(typeof inner);

// Each unit numbers its strings from the same key.
const point = { first: 1, second: 2 };
const readers = [run("(it) => it.second"), run("(it) => it.first"), (it) => it.first];
for (let pass = 0; pass < 2; pass++) console.log(readers.map((read) => read(point)).join());
console.log(run("'own text'") === "own text", run("'only here'") === run("0, 'only here'"));
console.log(run("try { null.x } catch (error) { error.name }"));
console.log(...run("(function* () { yield 0.25; yield `a${1}`; })()"));
console.log(run("2n ** 70n + 12345678901234567890n"));
const site = "(() => ((strings) => strings)`text`)";
const [one, other] = [run(site), run(site)];
console.log(one() === one(), one() === other());

for (const text of ["var", "return", "new.target", "throw new RangeError()", "function NaN() {}"]) {
  console.log(attempt(() => run(text)));
}
