// A comparator that never answers zero still keeps ties in order, if it is written with `<`.
const items = Array.from({ length: 40 }, (_, id) => ({ id, rank: (id * 7) % 3 }));
console.log(items.sort((a, b) => (a.rank < b.rank ? -1 : 1)).map((it) => it.id).join());
console.log(Array.from({ length: 20 }, (_, index) => index).sort(() => -1).join());
console.log(Float64Array.of(NaN, 0, -0, NaN, -1, 5).sort().map((it) => 1 / it).join());
