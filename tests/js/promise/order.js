const log = (text) => () => console.log(text);
Promise.resolve().then(log("a1")).then(log("a2")).then(log("a3")).then(log("a4"));
new Promise((resolve) => resolve(Promise.resolve())).then(log("adopted a promise"));
Promise.resolve({ then: (resolve) => resolve() }).then(log("adopted a thenable"));
Promise.reject(1).finally(log("finally")).catch(log("caught"));
queueMicrotask(log("microtask"));
const cyclic = Promise.resolve().then(() => cyclic);
cyclic.catch((error) => console.log(error.name));
new Promise((resolve, reject) => {
  resolve("first wins");
  reject("second");
  throw "third";
}).then(console.log);
console.log("script");
