const quarters = [0, 0, 0, 0];
const seen = new Set();
for (let draw = 0; draw < 200; draw++) {
  const value = Math.random();
  quarters[Math.floor(value * 4)]++;
  seen.add(value);
}
console.log(
  Object.keys(quarters),
  quarters.every((count) => count > 10),
  seen.size,
);
