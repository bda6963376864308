// Loops over generators, collections and strings make no result objects, which nothing may show.
const log = [];
function show(action) {
  try {
    log.push(action());
  } catch (error) {
    log.push(error.name ?? error);
  }
  console.log(log.splice(0).join(" "));
}
function* count(end, failure) {
  try {
    for (let index = 0; index < end; index++) yield index;
    if (failure) throw failure;
    return "returned";
  } finally {
    log.push("finally");
  }
}
function* nested() {
  yield "start";
  yield yield* count(2);
  yield* [];
  yield* count(1, "inner");
}
show(() => [...count(3)]);
show(() => {
  for (const value of nested()) log.push(value);
});
show(() => {
  const generator = count(5);
  for (const value of generator) log.push(value, generator.next().value);
  return [...generator].length;
});
show(() => {
  const generator = (function* () {
    yield* [...generator];
  })();
  return [...generator];
});

// Only a generator that has not finished is closed.
const watched = (generator) => Object.assign(generator, { return: () => (log.push("closed"), {}) });
for (const generator of [count(3), count(1), count(1, "failed"), nested()]) {
  show(() => {
    const [first, second] = watched(generator);
    return [first, second];
  });
}

show(() => {
  const map = new Map([[1, 0.5]]);
  for (const [key, value] of map) if (key < 12) map.set(key + 1, value + 1).delete(key);
  return [...map, ...map.keys(), ...map.values(), ...new Set("aa").entries()].join(";");
});
show(() => [..."a中😀\ud800b\uffff"].map((character) => character.length));
