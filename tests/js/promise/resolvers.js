const { promise, resolve } = Promise.withResolvers();
promise.then(console.log);
Promise.try((left, right) => left + right, 1, 2).then(console.log);
Promise.try(() => null.fails).catch((error) => console.log(error.name));
resolve("resolved");
