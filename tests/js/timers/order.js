setTimeout(() => {
  console.log("first");
  queueMicrotask(() => console.log("its microtask"));
});
setTimeout(console.log, -1, "second", "with arguments");
clearTimeout(setTimeout(console.log, 0, "never"));
clearTimeout(undefined);
const cancelled = setTimeout(console.log, 1e6, "never");
setTimeout(() => {
  clearTimeout(cancelled);
  let count = 0;
  const interval = setInterval(() => {
    console.log("tick", ++count);
    if (count === 3) clearInterval(interval);
  }, 1);
}, 1);
Promise.resolve("promise").then(console.log);
