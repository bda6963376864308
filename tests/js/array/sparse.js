const spread = [];
for (let power = 0; power < 32; power++) spread[2 ** power] = power;
console.log(spread.length, Object.keys(spread).length, spread.pop());

// These two start sparse, and fill up.
const plain = [];
const named = Object.assign([], { label: "kept" });
for (let index = 1100; index >= 500; index--) plain[index] = named[index] = index;
for (const array of [plain, named]) {
  console.log(array.push(1101), array[499], array[500], array[1100], array.label);
}
console.log(Reflect.defineProperty(plain, "length", { get() {} }));
