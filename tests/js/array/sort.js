function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const mixed = [10, undefined, , 9, "b", 1, null].sort();
console.log(mixed.map(String).join(), Object.keys(mixed).length);
const records = Array.from({ length: 100 }, (_, order) => ({ key: (order * 37) % 7, order }));
let comparisons = 0;
records.sort((left, right) => (comparisons++, left.key - right.key));
const rank = (record) => record.key * 100 + record.order;
console.log(
  records.every((record, index) => index === 0 || rank(records[index - 1]) < rank(record)),
);
console.log(
  comparisons < 800,
  [3, , 1].toSorted().length,
  attempt(() => [].sort(null)),
);
const untouched = [3, 2, 1];
console.log(
  attempt(() => untouched.sort(() => null.fails)),
  untouched.join(),
);
