const first = Promise.reject("first");
const second = Promise.reject("second");
queueMicrotask(() => {
  first.catch(console.log);
  second.catch(console.log);
});
