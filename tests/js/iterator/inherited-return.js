// Leaving a loop over an array calls a `return` that its iterator inherits.
const seen = [];
const shared = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
shared.return = function () {
  seen.push(this.next().value);
  return {};
};
for (const _ of new Uint8Array([1, 2])) break;
for (const _ of [3, 4]) break;
const [first] = [5, 6];
const [only, missing] = [7];
for (const _ of [8]);
for (const _ in [9, 10]) break;
delete shared.return;
console.log(seen.join(), first, only, missing);
