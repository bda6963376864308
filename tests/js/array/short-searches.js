// `indexOf`, `includes` and `join`, on either side of what the engine does by itself.
const object = {};
const mixed = [0.5, , "1", 1, NaN, object, -0, "ab", null];
const sought = [1, 0, 0.5, NaN, undefined, null, object, {}, "a".concat("b"), "1", 2];
console.log(sought.map((value) => `${mixed.indexOf(value)} ${mixed.includes(value)}`).join());
const long = new Array(1030).fill(0);
long[1023] = 1;
long[1024] = 2;
console.log(long.indexOf(1), long.indexOf(2), long.includes(3), long.indexOf(1, 1024));

const slowly = (array, separator) => array.reduce((text, it) => `${text}${separator}${it ?? ""}`);
for (const length of [63, 64, 65, 130]) {
  for (const element of [7, 0.25, "ten units.", "中", null, true, [1, 2]]) {
    const array = new Array(length).fill(element).fill("first", 0, 1);
    if (array.join("; ") !== slowly(array, "; ")) console.log("differs", length, element);
  }
}
const shrinking = [1, { toString: () => `${(shrinking.length = 3)}` }, 2, 3, 4];
console.log(mixed.join(), shrinking.join("-"), ["x".repeat(600), 1].join("").length, [].join());
Array.prototype[1] = "inherited";
const results = `${mixed.indexOf("inherited")} ${[0, , 2].join()}`;
delete Array.prototype[1];
console.log(results);
