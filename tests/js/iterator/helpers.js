function* count(name) {
  try {
    for (let number = 0; ; number++) yield number;
  } finally {
    console.log("closed", name);
  }
}

const evens = count("chain").filter((number) => number % 2 === 0);
console.log(
  evens
    .map((number, index) => number * index)
    .drop(1)
    .take(3)
    .toArray(),
);
console.log(
  count("find").find((number) => number > 2),
  [1, 2].values().every((number) => number),
);
console.log(new Set([1, 2, 3]).values().reduce((total, number) => total + number));

const nested = count("outer").flatMap(() => count("inner"));
console.log(nested.next(), nested.return(), nested.next());
console.log([...Iterator.concat([1], new Set([2]), Iterator.from("ab"))]);
console.log(
  Iterator.from({ next: () => ({ value: 7 }) })
    .take(2)
    .toArray(),
);

const reentrant = count("reentrant").map(() => reentrant.next());
for (const work of [() => reentrant.next(), () => [].values().take(-1), () => new Iterator()]) {
  try {
    work();
  } catch (error) {
    console.log(error.name);
  }
}
