// More keys than one native call hashes, both when the table grows and when they have moved.
const keys = Array.from({ length: 600 }, () => ({}));
const set = new Set();
for (let index = 0; index < keys.length; index++) set.add(keys[index]);
let garbage;
for (let round = 0; round < 20; round++) garbage = new Uint8Array(20000);
let found = 0;
for (let index = 0; index < keys.length; index++) found += set.has(keys[index]);
console.log(found, set.size, set.has(garbage));
