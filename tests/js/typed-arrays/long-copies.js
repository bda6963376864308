// Longer than one native call copies, and overlapping in each direction.
const length = 3000;
const words = new Int32Array(length).map((_, index) => index);
words.copyWithin(1, 0);
console.log(words.every((value, index) => value === Math.max(index - 1, 0)));
words.copyWithin(0, 1);
console.log(words.every((value, index) => value === Math.min(index, length - 2)));
console.log(words.fill(-1, 1, -1).indexOf(length - 2), words.lastIndexOf(-1), words[0]);
