const small = new Set([3, 1]);
const large = new Set([1, 2, 3, 4]);
const other = new Set([4, 5]);
console.log(small.union(other), large.intersection(small), small.intersection(large));
console.log(large.difference(small), other.difference(large), large.symmetricDifference(other));
console.log(small.isSubsetOf(large), large.isSubsetOf(small), large.isSupersetOf(small));
console.log(small.isDisjointFrom(other), large.isDisjointFrom(other));
console.log(large.intersection({ size: Infinity, has: (x) => x % 2, keys() {} }));
console.log(Map.groupBy(large, (x) => x % 2));
try {
  small.union([1]);
} catch (error) {
  console.log(error.name);
}
