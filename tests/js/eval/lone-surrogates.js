// A pattern's source has the very units that were given.
for (const source of ["a\ud800b", "\\\udc00", "\\ud800", "é[\udfff]\ud83d\ude00"]) {
  const patterns = [eval(`/${source}/`), eval(`"use strict"; "\ud800", /${source}/g`), Function("a = '\udc00'", `return /${source}/`)()];
  console.log(patterns.map((pattern) => pattern.source === source));
}
console.log(eval("/^\ud800$/").test("\ud800"));
