// `await` and `then` must notice each way in which a promise is not the plain kind.
const log = [];
async function ticksFor(name, make) {
  let ticks = 0;
  (async () => {
    while (ticks++ < 8) await 0;
  })();
  try {
    log.push(`${name}: ${await make()} after ${ticks}`);
  } catch (error) {
    log.push(`${name}: threw ${error.name ?? error} after ${ticks}`);
  }
  while (ticks <= 8) await 0;
  console.log(log.splice(0).join("; "));
}
const noting = (name, value) => ({ get: () => (log.push(name), value), configurable: true });
class Derived extends Promise {}

async function main() {
  await ticksFor("fraction", () => 1.5);
  await ticksFor("object", () => ({ then: 1 }));
  await ticksFor("getter", () => Object.defineProperty({}, "then", noting("then", undefined)));
  await ticksFor(
    "proxy",
    () => new Proxy([1], { get: (it, key) => (key === "then" ? void log.push(key) : it[key]) }),
  );
  await ticksFor("thenable", () => ({ then: (resolve) => resolve(2) }));
  await ticksFor("fulfilled", () => Promise.resolve(3));
  await ticksFor("rejected", () => Promise.reject(4));
  await ticksFor("rejected later", () => Promise.resolve().then(() => Promise.reject(5)));
  await ticksFor("passed on", () =>
    Promise.reject(6)
      .then(0.5)
      .then(null, (reason) => reason),
  );
  await ticksFor("derived", () => Derived.resolve(7).then());
  await ticksFor("own constructor", () =>
    Object.defineProperty(Promise.resolve(8), "constructor", noting("constructor", Promise)).then(),
  );
  await ticksFor("no prototype", () =>
    Object.setPrototypeOf(
      Promise.reject(9).catch(() => 9),
      Object.prototype,
    ),
  );
  await ticksFor("itself", () => {
    const promise = Promise.resolve().then(() => promise);
    return promise;
  });

  const shared = new Promise((resolve) => setTimeout(resolve, 1, "shared"));
  const waiters = [1, 2].map(async (number) => log.push(`${await shared} ${number}`));
  await Promise.all([...waiters, shared.then(() => log.push("shared 3"))]);

  Object.defineProperty(Promise, Symbol.species, noting("species", Promise));
  await ticksFor("species", () => Promise.resolve(10).then());
  Object.defineProperty(Promise.prototype, "constructor", noting("constructor", Promise));
  await ticksFor("inherited constructor", () => new Promise((resolve) => resolve(11)));
}
main();
