const array = Array.from({ length: 600 }, (_, index) => index);
const isCounting = (list, first) => list.every((value, index) => value === first + index);
array.unshift(-2, -1);
console.log(array.length, isCounting(array, -2));
array.splice(0, 5);
console.log(array.length, isCounting(array, 3));
console.log(isCounting(array.slice(7), 10), isCounting([0, 1, 2].concat(array), 0));
