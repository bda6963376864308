const log = [];
const show = (label) => log.splice(0).forEach((line) => console.log(label, line));
const note = (promise) =>
  promise.then(
    ({ value, done }) => log.push(`${value} ${done}`),
    (error) => log.push(`rejected ${error.name ?? error}`),
  );

async function* counter() {
  try {
    const sent = yield Promise.resolve(1);
    yield await sent;
    yield "unreached";
  } finally {
    yield "cleaning";
  }
}

async function* outer(inner) {
  try {
    return yield* inner;
  } catch (error) {
    yield `caught ${error.name ?? error}`;
  }
}

function closable(...values) {
  return {
    [Symbol.iterator]() {
      return this;
    },
    next: () => ({ value: values[0], done: values.shift() === undefined }),
    return: () => (log.push("closed"), {}),
  };
}

async function main() {
  // The ticks show when each queued request is answered.
  let ticks = Promise.resolve();
  for (let tick = 0; tick < 8; tick++) ticks = ticks.then(() => log.push(`tick ${tick}`));
  let it = counter();
  await Promise.all([it.next(), it.next(2), it.return(3), it.next(), it.throw("late")].map(note));
  show("queue");

  it = counter();
  await Promise.all([it.return(Promise.reject("early")), it.next(), it.next.call({})].map(note));
  show("unstarted");

  it = outer(counter());
  await Promise.all([it.next(), it.throw("boom"), it.next(), it.next()].map(note));
  show("delegate");

  for await (const value of closable(Promise.resolve("a"), "b", "c")) {
    log.push(value);
    if (value === "b") break;
  }
  try {
    for await (const [value] of closable(["x"])) throw value;
  } catch (error) {
    log.push(`thrown ${error}`);
  }
  for await (const value of outer([1, Promise.resolve(2)])) log.push(value);
  show("loop");

  const prototype = Object.getPrototypeOf(counter);
  console.log(prototype.constructor.name, String(it), it[Symbol.asyncIterator]() === it, counter);
}

main();
