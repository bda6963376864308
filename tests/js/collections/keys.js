const half = 0.5;
const keys = () => [
  0,
  half * 2,
  1.5,
  2 ** 30,
  NaN,
  "1",
  "length",
  "é".repeat(2),
  "漢",
  null,
  undefined,
  true,
  Symbol.iterator,
  Math,
];
const same = [
  -0,
  1,
  half * 3,
  2 ** 29 * 2,
  0 / 0,
  `${1}`,
  "len" + "gth".slice(0),
  "漢éé".slice(1),
  "漢字"[0],
];
// A short table is searched from end to end, and a long one by hash.
for (const count of [4, 14]) {
  const map = new Map(
    keys()
      .slice(0, count)
      .map((key, index) => [key, index]),
  );
  console.log(
    keys()
      .map((key) => map.get(key))
      .join(),
    same.map((key) => map.get(key)).join(),
  );
}
console.log(
  new Set([-0, 0, NaN, NaN]),
  new Map([[{ a: 1 }, [2]]]),
  new Map(),
  new (class Bag extends Set {})([1]),
);
