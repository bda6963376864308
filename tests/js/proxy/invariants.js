function attempt(work) {
  try {
    return work();
  } catch (error) {
    return error.name;
  }
}

const lies = {
  get: [2, "a"],
  set: [true, "a", 2],
  has: [false, "a"],
  deleteProperty: [true, "a"],
  defineProperty: [true, "b", { value: 1 }],
  getOwnPropertyDescriptor: [undefined, "a"],
  ownKeys: [["a", "b"]],
  getPrototypeOf: [null],
  setPrototypeOf: [true, null],
};
for (const [name, [answer, ...values]] of Object.entries(lies)) {
  const ask = (target) => Reflect[name](new Proxy(target, { [name]: () => answer }), ...values);
  console.log(
    name,
    attempt(() => ask({ a: 1 })),
    attempt(() => ask(Object.freeze({ a: 1 }))),
  );
}
console.log(attempt(() => Object.isExtensible(new Proxy({}, { isExtensible: () => false }))));
console.log(attempt(() => Object.keys(new Proxy({}, { ownKeys: () => ["a", "a"] }))));
console.log(attempt(() => new new Proxy(Object, { construct: () => 1 })()));
console.log(
  attempt(() => new new Proxy(() => {}, {})()),
  attempt(() => new Proxy({}, {})()),
);

const { proxy, revoke } = Proxy.revocable(function () {}, {});
revoke();
console.log(
  typeof proxy,
  attempt(proxy),
  attempt(() => Array.isArray(proxy)),
  proxy,
);
