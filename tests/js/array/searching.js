function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const array = [1, , NaN, undefined, 1, -0];
console.log(array.indexOf(undefined), array.indexOf(NaN), array.indexOf(1, -3), array.indexOf(0));
console.log(array.lastIndexOf(1), array.lastIndexOf(1, undefined), array.lastIndexOf(1, -7));
console.log(array.includes(NaN), [,].includes(), array.at(-2), array.at(6));
console.log(
  array.findIndex((value) => value === undefined),
  array.findLastIndex(Boolean),
  array.findLast(Boolean),
);
console.log(array.some(Number.isNaN), array.every(Boolean), array.filter(() => true).length);
console.log(
  array.reduceRight((text, value) => `${text} ${value}`),
  attempt(() => [,].reduce(Math.max)),
);
console.log(
  [1, [2, , [3, [4]]]].flat(2).length,
  [1, 2].flatMap((value) => [value, [value]]).length,
);
const cycle = [1, null];
cycle.push([2, cycle]);
console.log(cycle.join("-"), `${cycle}`);
