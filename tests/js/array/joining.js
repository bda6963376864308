// `join`, on either side of what the engine does by itself.
const mixed = [0.5, , "1", 1, NaN, {}, -0, "ab", null];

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
const results = [0, , 2].join();
delete Array.prototype[1];
console.log(results);
