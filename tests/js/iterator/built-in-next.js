// A loop takes a built-in iterator's values directly, which must not show.
const letters = "a😀b\ud800"[Symbol.iterator]();
for (const first of letters) if (first) break;
console.log(letters.next(), [...letters], letters.next());

const members = new Set([1, 2, 3]).values();
members.return = () => (console.log("closed"), {});
const [one] = members;
console.log(one, [...members], [...Uint8Array.of(4, 5).entries()]);

const replaced = new Map([[1, 2]]).keys();
replaced.next = () => ({ done: true });
console.log([...replaced]);

const borrowed = new Map([[1, 2]]).keys();
borrowed.next = members.next;
try {
  [...borrowed];
} catch (error) {
  console.log(error.name);
}
