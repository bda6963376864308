const { MAX_VALUE, MIN_VALUE } = Number;
console.log(Math.sumPrecise([]), Math.sumPrecise([-0]), Math.sumPrecise([1, -1]));
console.log(Math.sumPrecise([1e20, 0.1, -1e20]), Math.sumPrecise([MIN_VALUE, MIN_VALUE]));
console.log(Math.sumPrecise([2 ** 53, 1]), Math.sumPrecise([-(2 ** 53), -1, -MIN_VALUE]));
console.log(Math.sumPrecise([MAX_VALUE, MAX_VALUE, -MAX_VALUE]), Math.sumPrecise([1, -Infinity]));
console.log(Math.sumPrecise([MAX_VALUE, MAX_VALUE]), Math.sumPrecise([Infinity, -Infinity]));
