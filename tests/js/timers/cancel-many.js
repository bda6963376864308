const fired = [];
const distant = [];
for (let index = 0; index < 24; index++) {
  distant.push(setTimeout(() => fired.push("never"), 1e6 + ((index * 7) % 24) * 1e4));
  setTimeout(() => {
    fired.push(index);
    clearTimeout(distant[(index * 5) % 24]);
    if (index === 23) console.log(fired.join());
  }, 1);
}
