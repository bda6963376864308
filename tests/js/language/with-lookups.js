// The object of `with` is asked for a name when it is resolved, and again when it is used.
const asked = [];
const note = (trap) => (target, key, ...rest) => {
  if (key === "count") asked.push(trap);
  return Reflect[trap](target, key, ...rest);
};
with (new Proxy({ count: 1 }, { has: note("has"), get: note("get"), set: note("set") })) {
  count += 1;
}
console.log(asked.join());
