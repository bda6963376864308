// Sloppy code may assign to a call. The call is made, and then it throws.
const log = [];
const f = () => log.push("f");
function attempt(action) {
  log.length = 0;
  try {
    action();
  } catch (error) {
    log.push(error.name);
  }
  console.log(log.join(" "));
}
attempt(() => (f() = log.push("right")));
attempt(() => (f() += log.push("right")));
attempt(() => (f())++);
attempt(() => --[f][0]());
attempt(() => {
  for (f() of []) log.push("body");
  log.push("empty");
  for (f() in { key: 1 }) log.push("body");
});
attempt(() => log.push(false && (f() = 1)));
