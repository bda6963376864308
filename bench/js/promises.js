let chain = Promise.resolve(0);
for (let index = 0; index < COUNT; index++) chain = chain.then((count) => count + 1);
chain.then((count) => check(count === COUNT));
