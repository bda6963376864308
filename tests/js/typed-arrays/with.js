const array = Int16Array.of(5, 1, 4);
console.log(array.with(-1, 9), array);
